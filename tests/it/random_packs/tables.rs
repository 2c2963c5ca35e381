//! Random packs with a table, drawn values, shares and keys, and some of the features that make odds vary.
//!
//! Each list below is one place to extend. A pack always loads, though its start may be shut and its attempts rejected.

use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any, prop_oneof};
use proptest::sample::select;
use rulesmith::{Context, Pack};

const RULES: usize = 4;

/// The first rows hold every value that a use may fix.
const FIRST_ROWS: &str = "ID,Family,Fits,Weight,Level,Low,High\n\
                          a,fire,\"weapon, jewel\",3,1,1,3\nb,ice,armour,1,1,2,2\nc,fire,weapon,2,1,0,5\n";

const DECLARATIONS: &str = "input level: whole 1..9 = 5\njoins tied\nsymbols Dot, Dash\npattern row = 2..4\n\
    pattern pair = 2\nstart <start>\n\
    symbol Gem { colour: red @ 2 | green | blue @ 20% if level > 3; size: whole 0..2; purity: 0..1\n\
    price = match colour { red: size * (whole 1..3), green: 2..4, _: purity * 10 + level } }\n\
    <start> ::= $mood = (\"calm\" | \"wild\" @ 2) <r0>\n";

const PARTS: &[&str] = &[
    "Dot",
    "Dash",
    "tied",
    "()",
    "Gem",
    "<Gem colour=green>",
    "<Gem size=2>",
    "Affix",
    "Affix",
    "<Affix fits=weapon>",
    "<Affix family=fire>",
    "<Affix fits=jewel, family=fire>",
    "<Affix id=b>",
];
const SUFFIXES: &[&str] = &["?", "*", "+", "{2}", "{0..2}", "{(level / 4)}", "{2..3} as row", "+ as (row, pair)"];
const ODDS: &[&str] = &[
    "",
    "",
    "",
    " @ 3",
    " @ 0.2",
    " @ 25%",
    " @ 60%",
    " @ 100%",
    " @ (level - 4)",
    " @ (level * 12)%",
    " if level < 5",
];
const ROW_ODDS: &[&str] = &["@ 1", "@ (row.weight)", "@ (row.weight) if level >= row.level", "@ (row.weight * 15)%"];
const AMENDMENTS: &[&str] =
    &["", "", "table Affix *= a @ 4", "table Affix *= c @ 0", "<r1> |= Dash Dash @ 2", "<r0> *= k0 @ 3"];

// Only packs that vary have these.
const VARYING_SUFFIXES: &[&str] = &["{(Gem.size)}", "{(if $mood == \"wild\" then 2 else 0)}"];
const VARYING_ODDS: &[&str] = &[
    " if $mood == \"calm\"",
    " @ 100% if $mood == \"wild\"",
    " @ (Gem.size)",
    " @ (Gem.size * 50)%",
    " if Affix.family == \"fire\"",
];
const VARYING_DECLARATIONS: &[&str] = &[
    "",
    "once <r2>",
    "once <r3> within <r1>",
    "once Affix",
    "once Affix.family",
    "once Gem.colour within <r1>",
    "once Gem.size",
    "unique <r1>",
    "unique <r3>",
    "unique <r2> within run",
    "reject \"crowded\" when count(p in <Dash>) > 1",
];

#[derive(Clone, Debug)]
pub struct TablePack {
    pub rules: String,
    pub csv: String,
    pub level: u8,
    /// Text that the context remembers as `$mood`.
    pub mood: Option<&'static str>,
}

impl TablePack {
    /// With more declarations, such as facts, descriptions or a `next`.
    pub fn load(&self, more: &str) -> Pack {
        let rules = format!("{}\n{more}\n", self.rules);
        Pack::from_sources([("random.rules", &rules), ("affixes.csv", &self.csv)])
            .unwrap_or_else(|error| panic!("{:#?}\nin\n{rules}", error.diagnostics()))
    }

    pub fn context(&self) -> Context {
        let context = Context::new().set("level", f64::from(self.level));
        self.mood.iter().fold(context, |context, mood| context.remember("mood", *mood))
    }
}

pub fn table_packs() -> impl Strategy<Value = TablePack> {
    any::<bool>().prop_flat_map(|varies| {
        let rules: Vec<_> = (0..RULES).map(|number| rule(number, varies)).collect();
        let table = (select(&["", " by id", " by family, id"][..]), select(ROW_ODDS), select(AMENDMENTS));
        let context = (1..=9_u8, select(&[None, None, Some("calm")][..]));
        (rules, table, one_of(&[""], VARYING_DECLARATIONS, varies), csv(), context).prop_map(
            |(rules, (key, odds, amendment), extra, csv, (level, mood))| {
                let key = if amendment.starts_with("table") { "" } else { key };
                let table =
                    format!("table Affix from \"affixes.csv\"{key} {{\n{odds}\nfits: list\nroll = whole low..high\n}}");
                let rules = format!("{DECLARATIONS}{table}\n{}\n{amendment}\n{extra}", rules.join("\n"));
                TablePack { rules, csv, level, mood }
            },
        )
    })
}

fn one_of(
    usual: &[&'static str],
    varying: &[&'static str],
    varies: bool,
) -> impl Strategy<Value = &'static str> + use<> {
    select([usual, if varies { varying } else { &[] }].concat())
}

fn csv() -> impl Strategy<Value = String> {
    let fits = select(&["weapon", "jewel", "\"armour, weapon\"", "\"jewel, armour\"", ""][..]);
    vec((select(&["fire", "ice", "wind"][..]), fits, 0..5, 1..9, 0..4), 0..4).prop_map(|rows| {
        let rows = rows.iter().enumerate().map(|(number, (family, fits, weight, level, low))| {
            format!("x{number},{family},{fits},{weight},{level},{low},{}\n", low + weight)
        });
        FIRST_ROWS.to_owned() + &rows.collect::<String>()
    })
}

/// It uses only later rules. Its first alternative has a key, and a weight that never shuts it.
fn rule(number: usize, varies: bool) -> impl Strategy<Value = String> {
    let items = move || vec(item(number, varies), 1..=2).prop_map(|items| items.join(" "));
    let next = if number + 1 < RULES { format!(" <r{}>", number + 1) } else { String::new() };
    (items(), vec((items(), one_of(ODDS, VARYING_ODDS, varies)), 0..=3)).prop_map(move |(first, others)| {
        let others = others.iter().map(|(items, odds)| format!("\n  | {items}{odds}")).collect::<String>();
        format!("<r{number}> ::= k{number} => {first}{next}{others}\nrepeat <r{number}> {{ count = 0..2 }}")
    })
}

fn item(number: usize, varies: bool) -> impl Strategy<Value = String> {
    let later = (number + 1..RULES).flat_map(|later| vec![format!("<r{later}>"); 2]);
    let plain: Vec<String> = PARTS.iter().map(|&part| part.to_owned()).chain(later).collect();
    let plain = || select(plain.clone());
    prop_oneof![
        4 => plain(),
        3 => (plain(), one_of(SUFFIXES, VARYING_SUFFIXES, varies)).prop_map(|(item, suffix)| item + suffix),
        2 => (plain(), one_of(ODDS, VARYING_ODDS, varies), plain()).prop_map(|(a, odds, b)| format!("({a}{odds} | {b})")),
        1 => Just("\"<$mood>\"".to_owned()),
    ]
}
