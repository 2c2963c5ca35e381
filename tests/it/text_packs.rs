//! The shipped packs `loot` and `taverns`.

mod loot;

use crate::support::Project;

#[test]
fn both_are_clean_and_meet_their_expectations() {
    for pack in ["loot", "taverns"] {
        Project::new().run(&format!("check --pack {pack} --deny-warnings")).exits(0);
        Project::new().run(&format!("test --pack {pack}")).exits(0);
    }
}

#[test]
fn a_tavern_keeps_one_owner_and_repeats_no_rumour() {
    let owners = ["Marta", "Osric", "Agnes", "Tobias", "Élodie", "Old Wen", "Brother Hugh", "Ysolde"];
    for tavern in Project::new().run("generate --pack taverns --seed 1 -n 300 --format jsonl").json_lines() {
        let text = tavern["text"].as_str().unwrap();
        assert_eq!(owners.iter().filter(|owner| text.contains(*owner)).count(), 1, "{text}");
        assert!(text.matches("has not slept").count() <= 1, "{text}");
    }
}

#[test]
fn a_tavern_s_regulars_have_names_of_their_own_and_share_one_with_their_kin() {
    let line = "generate --pack taverns --seed 1 -n 300 --format jsonl --describe regulars --describe errand";
    for tavern in Project::new().run(line).exits(0).json_lines() {
        let (parts, told) = (tavern["parts"].as_array().unwrap(), tavern["texts"]["regulars"].as_str().unwrap());
        for person in parts.iter().filter(|part| part["name"] == "Person") {
            let name = person["values"]["name"].as_str().unwrap();
            assert_eq!(told.split([' ', '.', ',']).filter(|word| *word == name).count(), 1, "{name}: {told}");
        }
        for tie in tavern["joins"].as_array().unwrap() {
            let [from, to] = ["from", "to"].map(|end| &parts[tie[end].as_u64().unwrap() as usize]["values"]);
            assert!(from["family"] == to["family"] && from["age"] == "grown", "{tavern}");
        }
        assert_ne!(tavern["texts"]["errand"], "");
    }
}
