package rulesmith;

import com.google.gson.JsonElement;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One result of a generator. */
public sealed class Sample extends JsonView permits Completion {
    Sample(String json) {
        super(json);
    }

    /** The seed that it was drawn from. */
    public String seed() {
        return string("seed");
    }

    /** Its place among the samples of that seed. */
    public long index() {
        return indexOf(member("index"));
    }

    /** Whose tendencies applied. */
    public Optional<String> culture() {
        return optionalString("culture");
    }

    /** The phase of that culture. */
    public Optional<String> phase() {
        return optionalString("phase");
    }

    /** Empty if the pack has no budget. */
    public Optional<String> tier() {
        return optionalString("tier");
    }

    /** How many attempts it took: 1 if none was rejected. */
    public int attempts() {
        return member("attempts").getAsInt();
    }

    /** The text that the rules made. */
    public String text() {
        return string("text");
    }

    /** The parts, in the order in which they were made. */
    public List<Part> parts() {
        return list("parts", Part::new);
    }

    /** How the parts are linked. */
    public List<Join> joins() {
        return list("joins", Join::new);
    }

    /** How copies of parts are laid out. */
    public List<Arrangement> arrangements() {
        return list("arrangements", Arrangement::new);
    }

    /** What was computed from the parts. What has no value is left out. */
    public Map<String, Value> facts() {
        return map("facts", Value::new);
    }

    /** The facts that no reading may see. */
    public Map<String, Value> mechanical() {
        return map("mechanical", Value::new);
    }

    /** The sums of the readings, by class. One that no reading awarded is left out. */
    public Map<String, Double> scores() {
        return map("scores", JsonElement::getAsDouble);
    }

    /** The descriptions that were asked for, by name. */
    public Map<String, String> texts() {
        return map("texts", JsonElement::getAsString);
    }
}
