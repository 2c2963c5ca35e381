package rulesmith;

import com.google.gson.JsonElement;

/** The chance that a condition holds of a sample. */
public final class Chance extends JsonView {
    Chance(JsonElement json) {
        super(json);
    }

    /** The chance, from 0 to 1. */
    public double value() {
        return member("chance").getAsDouble();
    }

    /** Whether it is solved, and not measured from samples. */
    public boolean isExact() {
        return string("certainty").equals("exact");
    }

    /** Where the 95% interval of an estimate starts. */
    public double low() {
        return list("interval", JsonElement::getAsDouble).get(0);
    }

    /** Where it ends. */
    public double high() {
        return list("interval", JsonElement::getAsDouble).get(1);
    }
}
