package rulesmith;

import com.google.gson.JsonElement;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** What a pack declares. */
public final class Outline extends JsonView {
    Outline(String json) {
        super(json);
    }

    /** The rule that samples start from, unless a context names another. */
    public Optional<String> start() {
        return optionalString("start");
    }

    /** What {@link Context#culture} may name. */
    public List<Culture> cultures() {
        return list("cultures", Culture::new);
    }

    /** The inputs, which a context may set. */
    public List<Input> inputs() {
        return list("inputs", Input::new);
    }

    /** The tags, whose affinities a context may set. */
    public List<String> tags() {
        return list("tags", tag -> tag.getAsJsonObject().get("name").getAsString());
    }

    /** The attributes, which a context may set. */
    public List<String> attributes() {
        return strings("attributes");
    }

    /** What {@link Context#remember} may name. */
    public List<String> remembered() {
        return strings("remembered");
    }

    /** The names of the rules. */
    public List<String> rules() {
        return strings("rules");
    }

    /** What a writing may hold. */
    public List<Symbol> symbols() {
        return list("symbols", Symbol::new);
    }

    /** What {@link Generator#describe} may name. */
    public List<String> descriptions() {
        return strings("descriptions");
    }

    /** What {@link Context#language} may name. */
    public List<String> languages() {
        return strings("languages");
    }

    /** Whether the pack says how its parts look. */
    public boolean isDrawn() {
        return member("drawn").getAsBoolean();
    }

    /** The names of its files. */
    public List<String> files() {
        return strings("files");
    }

    /** A culture. */
    public static final class Culture extends JsonView {
        Culture(JsonElement json) {
            super(json);
        }

        /** Its name. */
        public String name() {
            return string("name");
        }

        /** Its phases, of which the first is the default. */
        public List<String> phases() {
            return strings("phases");
        }
    }

    /** Something that the game tells the rules. */
    public static final class Input extends JsonView {
        Input(JsonElement json) {
            super(json);
        }

        /** Its name. */
        public String name() {
            return string("name");
        }

        /** One of {@code whole}, {@code number}, {@code label}, {@code truth} and {@code text}. */
        public String type() {
            return string("type");
        }

        /** What it is unless a context sets it. */
        public Value defaultValue() {
            return new Value(member("default"));
        }

        /** The least that a number may be. */
        public OptionalDouble low() {
            return optionalDouble("low");
        }

        /** The most that a number may be. */
        public OptionalDouble high() {
            return optionalDouble("high");
        }

        /** What a label may be. */
        public List<String> labels() {
            return strings("labels");
        }
    }

    /** A symbol, form or join. */
    public static final class Symbol extends JsonView {
        Symbol(JsonElement json) {
            super(json);
        }

        /** Its name. */
        public String name() {
            return string("name");
        }

        /** One of {@code symbol}, {@code form} and {@code join}. */
        public String kind() {
            return string("kind");
        }

        /** Why the game can't show it, if it can't. */
        public Optional<String> unsupported() {
            return optionalString("unsupported");
        }

        /** Whether it has a poem, and so a page of its own. */
        public boolean hasPage() {
            return member("page").getAsBoolean();
        }
    }
}
