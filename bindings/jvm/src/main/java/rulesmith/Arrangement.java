package rulesmith;

import com.google.gson.JsonElement;
import java.util.List;

/** Copies of some parts, laid out in a pattern. */
public final class Arrangement extends JsonView {
    Arrangement(JsonElement json) {
        super(json);
    }

    /** The name of the pattern. */
    public String pattern() {
        return string("pattern");
    }

    /** The number of copies. A copy may be of several parts. */
    public int count() {
        return member("count").getAsInt();
    }

    /** The ids of the parts of all copies. */
    public List<Integer> parts() {
        return list("parts", JsonElement::getAsInt);
    }
}
