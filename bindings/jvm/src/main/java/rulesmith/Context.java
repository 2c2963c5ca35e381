package rulesmith;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.List;

/** What a generator draws for. A context never changes: each method returns a new one. */
public final class Context {
    private final JsonObject json;

    /** No culture, and every input at its default. */
    public Context() {
        this(new JsonObject());
    }

    private Context(JsonObject json) {
        this.json = json;
    }

    /** Whose tendencies apply. */
    public Context culture(String name) {
        return with("culture", new JsonPrimitive(name));
    }

    /** One of the culture's phases; by default the first. */
    public Context phase(String name) {
        return with("phase", new JsonPrimitive(name));
    }

    /** A rule or form to start from. */
    public Context start(String rule) {
        return with("start", new JsonPrimitive(rule));
    }

    /** The language of descriptions, such as {@code fr-CA}. */
    public Context language(String tag) {
        return with("language", new JsonPrimitive(tag));
    }

    /** Gives a number to an input, an attribute or a tag's affinity. */
    public Context set(String name, double value) {
        if (!Double.isFinite(value)) {
            throw RulesmithException.usage("`" + name + "` can't be " + value);
        }
        return within("set", name, new JsonPrimitive(value));
    }

    /** Gives a label or text to an input. */
    public Context set(String name, String value) {
        return within("set", name, new JsonPrimitive(value));
    }

    /** Gives a truth to an input. */
    public Context set(String name, boolean value) {
        return within("set", name, new JsonPrimitive(value));
    }

    /** Gives the text that is remembered as {@code $name}, as the program's {@code --let} does. */
    public Context remember(String name, String text) {
        return within("let", name, new JsonPrimitive(text));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Context context && context.json.equals(json);
    }

    @Override
    public int hashCode() {
        return json.hashCode();
    }

    @Override
    public String toString() {
        return json.toString();
    }

    JsonObject json() {
        return json;
    }

    List<String> given() {
        return json.has("let") ? List.copyOf(json.getAsJsonObject("let").keySet()) : List.of();
    }

    private Context with(String member, JsonElement value) {
        JsonObject changed = json.deepCopy();
        changed.add(member, value);
        return new Context(changed);
    }

    private Context within(String member, String name, JsonElement value) {
        JsonObject values = json.has(member) ? json.getAsJsonObject(member).deepCopy() : new JsonObject();
        values.add(name, value);
        return with(member, values);
    }
}
