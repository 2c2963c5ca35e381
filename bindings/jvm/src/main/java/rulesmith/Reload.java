package rulesmith;

import java.util.Optional;

/** What became of a live pack's newest sources. */
public final class Reload {
    private final int revision;
    private final Generator generator;
    private final RulesmithException error;

    Reload(int revision, Generator generator, RulesmithException error) {
        this.revision = revision;
        this.generator = generator;
        this.error = error;
    }

    /** How many versions have been put in force: 0 until one compiles. */
    public int revision() {
        return revision;
    }

    /** The rules in force, if any version has been good. */
    public Optional<Generator> generator() {
        return Optional.ofNullable(generator);
    }

    /** Why the newest sources were refused, if they were. */
    public Optional<RulesmithException> error() {
        return Optional.ofNullable(error);
    }
}
