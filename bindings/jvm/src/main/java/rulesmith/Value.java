package rulesmith;

import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import java.util.List;
import java.util.Map;

/** A value of a part, or a fact. Asking for another kind than it has throws an {@link IllegalStateException}. */
public final class Value {
    /** What a value can be. */
    public enum Kind {
        /** See {@link #asDouble}. */
        NUMBER,
        /** See {@link #asString}. */
        TEXT,
        /** See {@link #asBoolean}. */
        TRUTH,
        /** See {@link #asList}. */
        LIST,
        /** A modifier that has modifiers of its own. See {@link #name} and {@link #values}. */
        MODIFIER,
        /** An item of a list that has no value. */
        NONE
    }

    private final JsonElement json;

    Value(JsonElement json) {
        this.json = json;
    }

    /** What this value is. */
    public Kind kind() {
        if (json instanceof JsonPrimitive plain) {
            return plain.isNumber() ? Kind.NUMBER : plain.isString() ? Kind.TEXT : Kind.TRUTH;
        }
        return json.isJsonArray() ? Kind.LIST : json.isJsonObject() ? Kind.MODIFIER : Kind.NONE;
    }

    /** The number. */
    public double asDouble() {
        return as(Kind.NUMBER).getAsDouble();
    }

    /** The text or label. */
    public String asString() {
        return as(Kind.TEXT).getAsString();
    }

    /** The truth. */
    public boolean asBoolean() {
        return as(Kind.TRUTH).getAsBoolean();
    }

    /** The items. */
    public List<Value> asList() {
        return JsonView.listOf(as(Kind.LIST), Value::new);
    }

    /** The modifier's symbol. */
    public String name() {
        return as(Kind.MODIFIER).getAsJsonObject().get("name").getAsString();
    }

    /** The modifier's own values. */
    public Map<String, Value> values() {
        return JsonView.mapOf(as(Kind.MODIFIER).getAsJsonObject().get("values"), Value::new);
    }

    /** Text as it is, and anything else as JSON. */
    @Override
    public String toString() {
        return kind() == Kind.TEXT ? asString() : json.toString();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Value value && value.json.equals(json);
    }

    @Override
    public int hashCode() {
        return json.hashCode();
    }

    private JsonElement as(Kind wanted) {
        if (kind() != wanted) {
            throw new IllegalStateException(json + " is of the kind " + kind() + ", not " + wanted);
        }
        return json;
    }
}
