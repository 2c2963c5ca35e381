//! The English phrases that take no article: those that are plural, and those that have a determiner.

use super::phrase::{COUNTING, DETERMINERS, MODIFIERS, PARTICIPLES, head_noun, is_among, is_small, without_aside};
use super::spelling::is_in_capitals;
use super::table::{Lexicon, lower_case};
use super::words::are_hyphenated;

/// What follows the letter or the note A, which is then no article.
const AFTER_THE_LETTER: &str = "flat frame grade level list major minor sharp team";

const PLURALS_WITHOUT_S: &str = "algae bacteria cacti criteria dice fungi larvae lice magi men mice oxen phenomena";
const PLURAL_ENDINGS: &str = "children dmen feet geese hmen smen teeth women";

/// These end as a plural does, and yet take `a`, or stand before a noun that does.
const SINGULARS_IN_S: &str = "\
    achilles alias apropos archimedes ares arms arras asbestos avoirdupois balas barracks bathos bellows benthos \
    bias bonkers bourgeois candlemas caries ceres christmas congeries contretemps corps crossroads cutlas \
    diabetes dipsas epos eros ethos extrados fracas gallows gravitas hades headquarters helios heracles hercules \
    hermes herpes innings intrados isosceles kermes kudos madras mars mathematics means measles mews michaelmas \
    molasses monoceros moses mumps mythos naos news omphalos ouroboros pancreas pathos peplos pharos pronaos psoas \
    rabies rhinoceros rickets sales sans sassafras savings scabies schnapps series shambles socrates species sports \
    stapes subspecies summons telos thanks thermos tholos topos tripos ulysses upas uroboros whereabouts xerxes \
    xmas yes";
const SINGULAR_ENDINGS: &str =
    "atlas atops canvas ceps ceros clops cosmos doors ics lens seas series stairs wards ways works";
/// Plurals with those endings.
const PLURALS_ALL_THE_SAME: &str = "\
    clerics doors doorways fabrics fireworks glens hallways heretics mimics miseries nurseries pollens relics \
    rewards seas stairs tonics tunics woollens";

/// Words in -s that after a noun are more likely its verb than a plural: "wolf howls", but not "wolf pelts".
const VERBS: &str = "\
    aches agrees answers appears approaches argues arises arrives asks attacks awaits awakens awakes barks bathes bays \
    beckons becomes begins begs believes belongs bends bites blazes bleats bleeds blinks blooms blows blushes boils \
    booms bounces breaks breathes brings bubbles builds burns bursts buys buzzes cackles calls carries catches caws \
    changes chants charges chases chatters cheers chews chirps chooses chuckles circles claps clatters climbs clings \
    closes clucks collapses comes complains coos coughs cowers cracks crackles crashes crawls creaks creeps cries \
    croaks crosses crouches crumbles dances dangles decides departs descends devours dies digs disappears dives does \
    dozes drags draws dreams drifts drinks drips drops drowns dwells eats echoes emerges ends enters erupts escapes \
    exists explodes fades fails faints falls feeds feels fights finds flaps flashes flees flickers flies floats flows \
    flutters follows forgets freezes frowns gallops gasps gathers gazes gets giggles gives glares gleams glides \
    glimmers glints glistens glitters glows gnaws goes grabs grazes greets grins groans growls grows grumbles grunts \
    hangs happens hates hears heals helps hisses hits holds hoots hops hovers howls hums hunts hurries hurts jumps keeps \
    kicks kills kneels knocks knows lands laughs leads leans leaps learns licks lies likes limps lingers listens lives \
    looks looms loses loves lunges lurches lurks makes marches meets melts meows moans moos mourns moves mumbles murmurs \
    mutters needs neighs nods offers opens paces passes pauses peers perches perishes plays pleads pounces pours prays \
    prowls pulls pulses purrs pushes quacks rages rattles reaches reads refuses remembers replies rests retreats \
    returns rides ripples rises roams roars rots rumbles runs rushes rustles says scampers screams screeches scurries \
    scuttles searches seeks seems sees sells sends settles shakes shatters shifts shimmers shines shivers shoots shouts \
    shrieks shrugs shudders shuffles shuts sighs sings sinks sits skitters slams sleeps slides slips slithers slumbers \
    smells smiles smolders smoulders snaps snarls sneaks sneers sneezes sniffs snores snorts soars sobs sounds sparkles \
    speaks spins spits splashes spreads sprints squawks squeaks squeals staggers stalks stands stares starts stays \
    steals stinks stirs stomps stops strides strikes strolls struggles stumbles surrenders survives sways swears \
    swims swings swoops takes talks teaches tells thinks threatens throws thunders tolls travels trembles tries trots \
    tumbles turns twitches vanishes visits waits wails wakes walks wanders wants warns watches waves wears weeps \
    whimpers whines whirls whispers wilts wins winks withers wonders writes writhes yawns yells yelps yowls";

/// After an adjective such a word is a noun after all: "distant howls".
const ADJECTIVES: &str = "\
    angry bad bitter bloody brief cold cruel dead deadly deep desperate distant eerie endless evil faint false fast \
    fierce foul fresh gentle ghostly good happy harsh high hoarse hollow hot last lonely loud low lucky mad magic \
    magical mighty nasty odd quick quiet sad savage secret sharp shrill silent slow soft strong sudden sweet swift \
    terrible warm weak weird wicked wild";
const ADJECTIVE_ENDINGS: &str = "ful less ous";

fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

fn has_ending(endings: &str, word: &str) -> bool {
    endings.split(' ').any(|ending| word.ends_with(ending))
}

/// Whether a phrase has its own determiner, as "the Warden" has, or is plural, as "old boots" is.
pub(super) fn takes_no_article(plurals: Lexicon, possessives: Lexicon, text: &str) -> bool {
    let phrase = without_aside(text);
    let word = |at: usize| &text[phrase[at].clone()];
    if phrase.len() > 1 && is_among(&DETERMINERS, word(0)) && !are_hyphenated(text, &phrase[0], &phrase[1]) {
        return word(0) != "A" || !is_listed(AFTER_THE_LETTER, word(1));
    }
    // A longer run of words is more likely a sentence, and its -s that of a verb.
    const LONGEST: usize = 4;
    let head = head_noun(plurals, text, &phrase);
    let is_bare = |at: usize| !is_among(&COUNTING, word(at)) && !is_among(&DETERMINERS, word(at));
    let is_verb = |at: usize| {
        let may_be_subject = !is_adjective(word(at - 1)) && !is_plural(plurals, possessives, word(at - 1));
        may_be_subject && !are_hyphenated(text, &phrase[at - 1], &phrase[at]) && is_listed(VERBS, word(at))
    };
    head < phrase.len().min(LONGEST)
        && is_plural(plurals, possessives, word(head))
        && (0..head).all(|at| is_bare(at) && !word(at).ends_with("'s") && !word(at).ends_with("’s"))
        && !text[..phrase[head].start].contains(['.', ';', ':', '!', '?'])
        && !(1..=head).any(is_verb)
}

fn is_adjective(written: &str) -> bool {
    let word = lower_case(written);
    let is_participle = word.len() > 4 && word.ends_with("ed") && !word.ends_with("eed")
        || word.len() > 6 && word.ends_with("ing") && !word.ends_with("ling");
    let is_known = is_among(&MODIFIERS, &word) || is_among(&PARTICIPLES, &word) || is_listed(ADJECTIVES, &word);
    is_participle || is_known || has_ending(ADJECTIVE_ENDINGS, &word)
}

fn is_plural(plurals: Lexicon, possessives: Lexicon, written: &str) -> bool {
    let word = lower_case(written);
    let Some(stem) = word.strip_suffix('s') else {
        return is_listed(PLURALS_WITHOUT_S, &word) || has_ending(PLURAL_ENDINGS, &word);
    };
    // The table of possessives knows which words in -s are singular: those that take `'s`.
    let owner = possessives.whole(&word).map(|entry| entry.form).or_else(|| Some(possessives.ending(&word)?.form));
    let has_plural = plurals.whole(written).is_some_and(|entry| !entry.form.eq_ignore_ascii_case(written));
    let is_name = !is_small(written) && stem.ends_with(['a', 'o']);
    let is_abbreviation = is_in_capitals(written) && written.len() <= 4 || stem.chars().count() < 3;
    let is_singular = is_listed(SINGULARS_IN_S, &word)
        || has_ending(SINGULAR_ENDINGS, &word) && !is_listed(PLURALS_ALL_THE_SAME, &word);
    owner.is_some_and(|form| form.ends_with('\'')) && !has_plural && !is_name && !is_abbreviation && !is_singular
}
