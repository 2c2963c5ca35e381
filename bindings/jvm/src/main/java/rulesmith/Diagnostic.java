package rulesmith;

import com.google.gson.JsonElement;
import java.util.Optional;
import java.util.OptionalInt;

/** An error or warning about the rules. {@link #toJson} also has its ranges, labels and fix. */
public final class Diagnostic extends JsonView {
    Diagnostic(JsonElement json) {
        super(json);
    }

    /** As {@code rulesmith explain} takes it. */
    public String code() {
        return string("code");
    }

    /** Whether it stops the rules from compiling, which a warning doesn't. */
    public boolean isError() {
        return string("severity").equals("error");
    }

    /** What is wrong. */
    public String message() {
        return string("message");
    }

    /** What to do about it. */
    public Optional<String> help() {
        return optionalString("help");
    }

    /** Empty, as are the line and column, for a mistake of the whole pack. */
    public Optional<String> file() {
        return optionalString("file");
    }

    /** Counted from 1. */
    public OptionalInt line() {
        return optionalInt("line");
    }

    /** Counted from 1, in characters. */
    public OptionalInt column() {
        return optionalInt("column");
    }
}
