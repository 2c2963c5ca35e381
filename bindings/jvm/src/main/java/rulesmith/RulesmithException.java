package rulesmith;

import com.google.gson.JsonObject;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;

/** Every mistake that rulesmith reports. Whatever threw it can still be used. */
public final class RulesmithException extends RuntimeException {
    /** Whose mistake it is. */
    public enum Kind {
        /** The rules have mistakes, which {@link #diagnostics} lists. */
        RULES,
        /** An argument names something that the pack lacks, or is out of range. */
        USAGE,
        /** A file can't be read. */
        IO,
        /** Every attempt at a sample was rejected. */
        REJECTED,
        /** A sample or a writing passed a limit. */
        LIMIT,
        /** Something stored is damaged, or too new. */
        FORMAT,
        /** A bug in rulesmith. */
        INTERNAL
    }

    private static final long serialVersionUID = 1;

    private final String json;

    private RulesmithException(Details details, Throwable cause) {
        super(details.string("message"), cause);
        json = details.toJson();
    }

    static RulesmithException fromJson(String json) {
        return new RulesmithException(new Details(json), null);
    }

    static RulesmithException of(Kind kind, String message, Throwable cause) {
        JsonObject json = new JsonObject();
        json.addProperty("kind", kind.name().toLowerCase(Locale.ROOT));
        json.add("code", json.get("kind"));
        json.addProperty("message", message);
        return new RulesmithException(new Details(json.toString()), cause);
    }

    static RulesmithException usage(String message) {
        return of(Kind.USAGE, message, null);
    }

    /** Whose mistake it is. */
    public Kind kind() {
        return JsonView.constantOf(Kind.class, new Details(json).string("kind"));
    }

    /** The first mistake's code, as {@code rulesmith explain} takes it, or else the kind in lower case. */
    public String code() {
        return new Details(json).string("code");
    }

    /** What to do about it. */
    public Optional<String> help() {
        return new Details(json).optionalString("help");
    }

    /** The file of the first mistake. */
    public Optional<String> file() {
        return new Details(json).optionalString("file");
    }

    /** Its line, counted from 1. */
    public OptionalInt line() {
        return new Details(json).optionalInt("line");
    }

    /** Its column, counted from 1, in characters. */
    public OptionalInt column() {
        return new Details(json).optionalInt("column");
    }

    /** Every report on the rules, if they are at fault. */
    public List<Diagnostic> diagnostics() {
        return new Details(json).list("diagnostics", Diagnostic::new);
    }

    private static final class Details extends JsonView {
        Details(String json) {
            super(json);
        }
    }
}
