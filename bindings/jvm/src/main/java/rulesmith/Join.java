package rulesmith;

import com.google.gson.JsonElement;
import java.util.OptionalInt;

/** A link between two parts of a sample. */
public final class Join extends JsonView {
    Join(JsonElement json) {
        super(json);
    }

    /** The name of the join. */
    public String kind() {
        return string("kind");
    }

    /** The part that is joined onto. */
    public int from() {
        return member("from").getAsInt();
    }

    /** The later part. */
    public int to() {
        return member("to").getAsInt();
    }

    /** In a completion, the entry of the writing that this stands for. */
    public OptionalInt written() {
        return optionalInt("written");
    }
}
