package rulesmith;

import java.util.List;

/** A sample drawn around a writing, and what became of that writing. */
public sealed class Completion extends Sample permits Frozen {
    /** How much of a writing took effect. */
    public enum Status {
        /** Every entry did. */
        COMPILED,
        /** Some did. */
        DEGRADED,
        /** None did, and the parts are those of a plain sample. */
        RANDOM
    }

    Completion(String json) {
        super(json);
    }

    /** How much of the writing took effect. */
    public Status status() {
        return constantOf(Status.class, string("status"));
    }

    /** The entries as they were written. */
    public List<String> writing() {
        return strings("writing");
    }

    /** One for each entry that took no effect. */
    public List<Finding> findings() {
        return list("findings", Finding::new);
    }
}
