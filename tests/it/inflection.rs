//! Filters, the built-in English, and `inflect` blocks.

use crate::observe::refusal;
use crate::random_packs::config;
use crate::support::{generator, texts};
use proptest::prelude::*;
use rulesmith::Seed;

/// `cases` are `text > result`, with `|` between them.
#[track_caller]
fn assert_filters(blocks: &str, filter: &str, cases: &str) {
    let cases: Vec<_> = cases.split('|').map(|case| case.trim().split_once(" > ").unwrap()).collect();
    let items: String = cases.iter().map(|(text, _)| format!("$t = {} \"<$t.{filter}>|\"\n", quoted(text))).collect();
    let results = texts(&format!("{blocks}\n<all> ::= ({items})"), 1).remove(0);
    let wrong: Vec<_> = results.split('|').zip(&cases).filter(|(result, case)| *result != case.1).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.escape_unicode())
}

#[test]
fn articles_go_by_sound() {
    let phrases = "an hour, an honest man, an heirloom, a house, a useful tool, a unicorn, a ewe, a European, an urn, \
        a once-gilded cup, a one-eyed cat, an onerous task, an uninvited guest, an unimportant one, a unanimous vote, \
        an umbrella, a year, an yttrium bar, an élan, an Hour, an 8, an 11th hour, an 18-ton cart, a 180, an 80, a 1, \
        an MRI, a NASA probe, a UFO, an X-ray, a U-boat, an NPC, an \"odd\" one, an <i>elf</i>, a +8 sword";
    let case = |phrase: &str| format!("{} > {phrase}", phrase.split_once(' ').unwrap().1);
    assert_filters("", "a", &phrases.split(", ").map(case).collect::<Vec<_>>().join("|"));
}

#[test]
fn plurals_go_by_kind() {
    assert_filters(
        "",
        "plural",
        "month > months | torch > torches | monarch > monarchs | fox > foxes | bus > buses | quiz > quizzes
        | city > cities | day > days | soliloquy > soliloquies | wolf > wolves | werewolf > werewolves | roof > roofs
        | penknife > penknives | hero > heroes | piano > pianos | swordsman > swordsmen | shaman > shamans
        | human > humans | talisman > talismans | mouse > mice | dormouse > dormice | blouse > blouses | ox > oxen
        | mongoose > mongooses | grandchild > grandchildren | sheep > sheep | swordfish > swordfish | oasis > oases
        | fungus > fungi | vortex > vortices | boots > boots | children > children | omen > omens | café > cafés",
    );
}

#[test]
fn a_plural_finds_the_noun_and_keeps_its_case() {
    assert_filters(
        "",
        "plural",
        "old man > old men | cup of tea > cups of tea | mother-in-law > mothers-in-law | Sword +1 > Swords +1
        | ring made of gold > rings made of gold | bed of nails > beds of nails | out-of-date map > out-of-date maps
        | passer-by > passers-by | Wolf > Wolves | WOLF > WOLVES | NPC > NPCs | Mary > Marys | city. > cities.
        | <b>wolf</b> > <b>wolves</b>",
    );
    assert_filters("", "first-plural", "wolf rampant > wolves rampant | ox > oxen");
}

#[test]
fn a_plural_leaves_alone_what_is_written_on_a_thing() {
    assert_filters(
        "",
        "plural",
        "scroll labeled ZOT > scrolls labeled ZOT | book titled The Fall of Rome > books titled The Fall of Rome
        | ring engraved Forever Yours > rings engraved Forever Yours | door marked EXIT > doors marked EXIT
        | potion labelled poison > potions labelled poison | coin stamped 1066 > coins stamped 1066
        | ring engraved \"for my love\" > rings engraved \"for my love\" | Scroll Labeled ZOT > Scrolls Labeled ZOT
        | ring engraved with runes > rings engraved with runes | box containing gold > boxes containing gold
        | path through the woods > paths through the woods | silver engraved ring > silver engraved rings
        | neatly labeled jar > neatly labeled jars | old titled lady > old titled ladies
        | Old Engraved Ring > Old Engraved Rings | gold engraved Elven ring > gold engraved Elven rings",
    );
}

#[test]
fn a_plural_or_a_phrase_with_a_determiner_takes_no_article() {
    assert_filters(
        "",
        "a",
        "the Warden > the Warden | her sword > her sword | an owl > an owl | boots > boots | old boots > old boots
        | Boots of Speed > Boots of Speed | men-at-arms > men-at-arms | swordsmen > swordsmen | katanas > katanas
        | pair of boots > a pair of boots | dozen eggs > a dozen eggs | series > a series | lens > a lens
        | abbess > an abbess | sheep > a sheep | A minor chord > an A minor chord | theatre > a theatre
        | dog that barks > a dog that barks | boots-maker > a boots-maker | king's > a king's | gas > a gas",
    );
    assert_filters("inflect a { boots: \"a pair of\" }", "a", "boots > a pair of boots");
}

#[test]
fn verbs_take_their_ing_form_and_their_third_person() {
    assert_filters(
        "",
        "ing",
        "tie up > tying up | bake > baking | see > seeing | run > running | open > opening | begin > beginning
        | visit > visiting | admit > admitting | panic > panicking | be > being | sing > singing | singe > singeing
        | fly > flying | rely on > relying on | quickly dig > quickly digging | huff and puff > huffing and puffing
        | running > running | dye > dyeing | Stop > Stopping | snow > snowing | forget > forgetting",
    );
    assert_filters(
        "",
        "present",
        "die > dies | fish > fishes | go > goes | carry > carries | play > plays | have > has | be > is | can > can
        | pick up > picks up | fly away > flies away | buzz > buzzes | dies > dies | toss and turn > tosses and turns",
    );
}

#[test]
fn numbers_are_spelled_out_and_ranked() {
    assert_filters(
        "",
        "words",
        "0 > zero | 21 > twenty-one | 40 > forty | 115 > one hundred and fifteen | -3 > minus three
        | 1002 > one thousand and two | 2500000 > two million five hundred thousand | 2.05 > two point zero five
        | many > many | 100000000000000000000000 > 100000000000000000000000",
    );
    assert_filters("", "ordinal", "1 > 1st | 2 > 2nd | 3 > 3rd | 11 > 11th | 12 > 12th | 21 > 21st | 113 > 113th");
    assert_filters("", "words.ordinal", "21 > twenty-first | 12 > twelfth | 40 > fortieth | 100 > one hundredth");
    assert_filters("", "grouped.ordinal", "1001 > 1,001st");
    assert_filters(r#"inflect words { "12": "a dozen" }"#, "words", "12 > a dozen | 13 > thirteen");
}

#[test]
fn a_block_with_a_new_name_is_a_filter_on_the_last_word() {
    let block = r#"inflect feminine { "*": "*e", "*eux": "*euse", vieux: vieille }"#;
    assert_filters(block, "feminine", "très grand > très grande | Vieux > Vieille | HEUREUX > HEUREUSE");
    assert_filters(r#"inflect signed { "*": "*-x" }"#, "signed", "12 > 12-x");
}

/// Unicode's tables change with its releases, and seeded text mustn't.
#[test]
fn the_casing_of_the_common_alphabets_is_pinned() {
    let letters: String = ('!'..='\u{17f}').chain('\u{386}'..='\u{3ce}').chain('\u{400}'..='\u{587}').collect();
    let cased = texts(&format!("<a> ::= $t = {} <$t.upper> <$t.lower>", quoted(&letters)), 1).remove(0);
    assert_eq!(cased.chars().fold(0_u32, |sum, c| sum.wrapping_mul(31).wrapping_add(c.into())), 3_903_786_476);
}

#[test]
fn past_tenses_go_by_kind() {
    assert_filters(
        "",
        "past",
        "play > played | bake > baked | carry > carried | stop > stopped | fix > fixed | snow > snowed | open > opened
        | visit > visited | admit > admitted | prefer > preferred | offer > offered | equip > equipped | die > died
        | panic > panicked | break > broke | overtake > overtook | stake > staked | mistake > mistook | cut > cut
        | spend > spent | suspend > suspended | welcome > welcomed | be > was | Go > Went | STOP > STOPPED
        | stopped > stopped | need > needed | shred > shredded | pick up > picked up | quickly run > quickly ran
        | rely on > relied on | double-cross > double-crossed | twist and turn > twisted and turned",
    );
}

#[test]
fn possessives_know_plurals_names_and_pronouns() {
    let cases = "Marta > Marta's | wolves > wolves' | children > children's | James > James's | abbess > abbess's
        | they > their | It > Its | the old king > the old king's";
    assert_filters("", "possessive", cases);
}

#[test]
fn casing_follows_unicode_words() {
    assert_filters(
        "",
        "capital",
        "élan vital > Élan vital | \"hi\" there > \"Hi\" there | 3 cats > 3 cats | ǆep > ǅep",
    );
    assert_filters(
        "",
        "title",
        "don't stop > Don't Stop | the elf’s café > The Elf’s Café | half-orc NPC > Half-Orc NPC",
    );
    assert_filters("", "title", "<b>naïve</b> &amp; bold > <b>Naïve</b> &amp; Bold");
    assert_filters("", "upper", "straße > STRASSE");
    assert_filters("", "lower", "ΟΔΟΣ É > οδος é");
}

#[test]
fn filters_apply_from_left_to_right() {
    assert_filters("", "a.capital", "owl > An owl");
    assert_filters("", "capital.a", "owl > an Owl");
    assert_filters("", "plural.possessive.upper", "wolf > WOLVES'");
}

#[test]
fn a_pack_overrules_the_built_in_english() {
    let plurals = r#"inflect plural { mouse: mouses, Elf: Elfs, "*ling": "*lingen", "lord mayor": "lords mayor" }"#;
    let cases = "Mouse > Mouses | grey mouse > grey mouses | dormouse > dormice | Elf > Elfs | elf > elves
        | halfling > halflingen | old lord mayor > old lords mayor";
    assert_filters(plurals, "plural", cases);
    assert_filters(r#"inflect past { "*el": "*elled" }"#, "past", "travel > travelled | feel > felt | peel > peeled");
    assert_filters(r#"inflect a { herb: an, "hist*": an }"#, "a", "herb > an herb | history > an history");
    assert_filters("inflect title { of: of, the: the }", "title", "the lord of the ring > The Lord of the Ring");
}

#[test]
fn two_packs_on_one_thread_keep_their_own_inflections() {
    let plain = generator("<a> ::= <w.plural>\n<w> ::= \"ox\"");
    let own = generator("<a> ::= <w.plural>\n<w> ::= \"ox\"\ninflect plural { ox: oxes }");
    let said = [&plain, &own, &plain, &own].map(|generator| generator.sample(&Seed::new("1"), 0).unwrap());
    assert_eq!(said.each_ref().map(|sample| sample.text()), ["oxen", "oxes", "oxen", "oxes"]);
}

#[test]
fn a_replacing_filter_takes_the_longest_match_in_one_pass() {
    assert_filters("inflect replace-x { a: b, b: a, abc: \"\" }", "replace-x", "ab abc é > ba  é");
}

#[test]
fn mistakes_in_inflections_are_explained() {
    let with = |block: &str| format!("<a> ::= \"x\"\n{block}");
    refusal(&with("inflect plural { ox: oxes }\ninflect plural { ox: oxen }"), "duplicate-name");
    assert!(refusal(&with(r#"inflect plural { "ox*": oxes }"#), "type-mismatch").help().unwrap().contains("*lf"));
    refusal(&with("<b> ::= <a.replace-none>"), "undefined-name");
}

#[test]
fn a_singular_in_s_and_a_clause_take_an_article() {
    let phrases = "a wolf howls, an owl hoots at night, a door creaks, a bird flies, a king never sleeps, a Wolf Howls, \
        an old man eats apples, a halfling sings, a bus, an atlas, a cosmos, a microcosmos, a mythos, an ouroboros, \
        a walrus, a mantis, a rhinoceros, a protoceratops, a subspecies, a Hercules, a brass telelens, an isosceles";
    let case = |phrase: &str| format!("{} > {phrase}", phrase.split_once(' ').unwrap().1);
    assert_filters("", "a", &phrases.split(", ").map(case).collect::<Vec<_>>().join("|"));
    let plurals = "leather boots, wolf pelts, gold coins, howls, distant howls, piercing screams, muffled cries, glens";
    assert_filters("", "a", &plurals.split(", ").map(|it| format!("{it} > {it}")).collect::<Vec<_>>().join("|"));
    assert_filters("inflect plural { kopes: kopeses }", "a", "bronze kopes > a bronze kopes");
}

#[test]
fn casing_follows_the_language() {
    for tag in ["tr", "az", "az-Latn-AZ", "tur"] {
        let language = format!("written in {tag}");
        assert_filters(&language, "capital", "iksir > İksir | ışık > Işık");
        assert_filters(&language, "title", "iki iksir > İki İksir");
        assert_filters(&language, "upper", "iksir > İKSİR | <i>iyi</i> > <I>İYİ</I>");
        assert_filters(&language, "lower", "IŞIK İKSİR > ışık iksir | <I>ISI</I> > <i>ısı</i>");
        assert_eq!(texts(&format!("{language}\n<a> ::= <(lower(\"IŞIK\"))>"), 1), ["ışık"]);
    }
    assert_filters("written in nl", "title", "ijzeren ijs in > IJzeren IJs In");
    assert_filters("written in nl-BE", "capital", "ijzeren bijl > IJzeren bijl");
    assert_filters("written in el", "upper", "δράκος > ΔΡΑΚΟΣ | Μάιος > ΜΑΪΟΣ");
    assert_filters("written in el", "capital", "ήρωας > Ήρωας");
    assert_filters("written in lt", "lower", "Ì > i\u{307}\u{300}");
    assert_filters("written in lt", "upper", "i\u{307}\u{300} > I\u{300}");
    assert_filters("written in de", "title", "ijs iksir > Ijs Iksir");
}

#[test]
fn entries_match_in_the_language_s_case() {
    let block = "written in tr\ninflect plural { \"*\": \"*ler\", \"*ık\": \"*ıklar\", ırmak: ırmaklar, it: itler }";
    let cases = "IŞIK > IŞIKLAR | KEDİ > KEDİLER | Irmak > Irmaklar | İt > İtler | İksir > İksirler";
    assert_filters(block, "plural", cases);
    assert_filters("written in tr\ninflect title { ile: ile }", "title", "ile kedi İle it > İle Kedi ile İt");
}

#[test]
fn a_korean_ending_matches_the_last_letter_of_a_syllable() {
    let cases = "곰 > 곰이 | 여우 > 여우가 | 큰 산 > 큰 산이 | 나 > 내가 | 난 > 난이";
    for (m, n) in [('\u{11b7}', '\u{11ab}'), ('ㅁ', 'ㄴ')] {
        let block = format!(r#"inflect subject {{ "*": "*가", "*{m}": "*{m}이", "*{n}": "*{n}이", "*나": "*내가" }}"#);
        assert_filters(&format!("written in ko\n{block}"), "subject", cases);
    }
    assert_filters(r#"inflect topic { "*": "*은", "*ㅜ": "*ㅜ는" }"#, "topic", "여우 > 여우는 | 문 > 문은");
    assert_filters(r#"inflect noun { "*ㄹ다": "*ㄻ" }"#, "noun", "살다 > 삶 | 가다 > 가다");
    assert_filters(r#"inflect chat { "*": "*ㅋㅋ", "*ㅋ": "*ㅋ!" }"#, "chat", "하 > 하ㅋㅋ | 하ㅋ > 하ㅋ!");
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn filters_take_any_text(text in "(of|and|ly|NPC|İ|ß|ǆ|K|[a-z]{1,3}|[ '’<>&;+(_8.-]|\\PC){0,8}") {
        let filters = ["a", "plural", "first-plural", "past", "possessive", "capital", "title", "upper", "lower"];
        let uses: String = filters.iter().map(|filter| format!("<$t.{filter}>")).collect();
        let sample = generator(&format!("<a> ::= $t = {} {uses}", quoted(&text))).sample(&Seed::new("1"), 0).unwrap();
        prop_assert!(sample.text().contains(text.trim_start()));
    }
}
