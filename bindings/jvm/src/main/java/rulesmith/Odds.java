package rulesmith;

import com.google.gson.JsonElement;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The chances in a generator's context. {@link #toJson} also has each weight's formula, and rejections. */
public final class Odds extends JsonView {
    Odds(String json) {
        super(json);
    }

    /** By rule, its alternatives in the order of the source. */
    public Map<String, List<Alternative>> rules() {
        return map("rules", rule -> listOf(rule, Alternative::new));
    }

    /** The same for drawn values, by {@code form.value}. */
    public Map<String, List<Alternative>> values() {
        return map("values", value -> listOf(value, Alternative::new));
    }

    /** By name, the mean number in an attempt, which may be infinite. */
    public Map<String, Double> expected() {
        return map("expected", mean -> mean.isJsonNull() ? Double.POSITIVE_INFINITY : mean.getAsDouble());
    }

    /** The names whose means are measured from samples, and not solved. */
    public List<String> estimated() {
        return strings("estimated");
    }

    /** One alternative of a rule. */
    public static final class Alternative extends JsonView {
        Alternative(JsonElement json) {
            super(json);
        }

        /** As it is written. */
        public String text() {
            return string("alternative");
        }

        /** Its weight in this context. */
        public double weight() {
            return member("weight").getAsDouble();
        }

        /** Its chance, from 0 to 1. */
        public double chance() {
            return member("chance").getAsDouble();
        }

        /** Why it can't be drawn, such as {@code never} or {@code guard}. */
        public Optional<String> shut() {
            return optionalString("shut");
        }

        /** Whether its chance changes as a sample grows. */
        public boolean varies() {
            return optional("varies").isPresent();
        }

        /** The file that it is in. */
        public String file() {
            return string("file");
        }

        /** Its line, counted from 1. */
        public int line() {
            return member("line").getAsInt();
        }
    }
}
