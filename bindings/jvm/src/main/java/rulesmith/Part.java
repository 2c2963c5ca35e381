package rulesmith;

import com.google.gson.JsonElement;
import java.util.Map;
import java.util.OptionalInt;

/** A form or symbol in a sample. */
public final class Part extends JsonView {
    Part(JsonElement json) {
        super(json);
    }

    /** Its place in {@link Sample#parts}. */
    public int id() {
        return member("id").getAsInt();
    }

    /** Its form or symbol. */
    public String name() {
        return string("name");
    }

    /** The group that it belongs to. */
    public int group() {
        return member("group").getAsInt();
    }

    /** The innermost of {@link Sample#arrangements} that holds it. */
    public OptionalInt arrangement() {
        return optionalInt("arrangement");
    }

    /** The part that it modifies. */
    public OptionalInt consumer() {
        return optionalInt("consumer");
    }

    /** In a completion, the entry of the writing that this stands for. */
    public OptionalInt written() {
        return optionalInt("written");
    }

    /** Its values by name. What has no value is left out. */
    public Map<String, Value> values() {
        return map("values", Value::new);
    }
}
