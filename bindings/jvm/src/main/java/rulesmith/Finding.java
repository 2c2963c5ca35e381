package rulesmith;

import com.google.gson.JsonElement;
import java.util.Optional;
import java.util.OptionalInt;

/** Why an entry of a writing took no effect. */
public final class Finding extends JsonView {
    Finding(JsonElement json) {
        super(json);
    }

    /** What is wrong with the entry. */
    public Kind kind() {
        return constantOf(Kind.class, string("kind"));
    }

    /** The same in words, for the player. */
    public String message() {
        return string("message");
    }

    /** The entry's place in the writing. An unsupported combination has none. */
    public OptionalInt position() {
        return optionalInt("position");
    }

    /** The entry. */
    public Optional<String> symbol() {
        return optionalString("symbol");
    }

    /** The name that was probably meant. */
    public Optional<String> suggestion() {
        return optionalString("suggestion");
    }

    /** The position of the later entry that is in the way. */
    public OptionalInt cause() {
        return optionalInt("cause");
    }

    /** What can be wrong with an entry. */
    public enum Kind {
        /** It names no symbol, form or join. */
        UNKNOWN,
        /** The pack declares that the game can't show it. */
        UNSUPPORTED,
        /** Nothing takes it, or the grammar has no place for it. */
        MISPLACED,
        /** The same symbol is written later, and there is no room for both. */
        DUPLICATE,
        /** Another symbol that is written later has its place. */
        CONFLICT
    }
}
