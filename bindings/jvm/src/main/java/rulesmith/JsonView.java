package rulesmith;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.stream.JsonReader;
import java.io.StringReader;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Function;

/** A result whose members are read from its JSON. That is parsed only when a member is first asked for. */
abstract class JsonView {
    private final String text;
    private volatile JsonObject members;

    JsonView(String text) {
        this.text = text;
    }

    JsonView(JsonElement json) {
        text = null;
        members = json.getAsJsonObject();
    }

    /** The JSON that the program writes for this. */
    public String toJson() {
        return text != null ? text : members.toString();
    }

    @Override
    public String toString() {
        return toJson();
    }

    @Override
    public boolean equals(Object other) {
        return other != null && other.getClass() == getClass() && ((JsonView) other).toJson().equals(toJson());
    }

    @Override
    public int hashCode() {
        return toJson().hashCode();
    }

    static JsonElement parse(String json) {
        JsonReader reader = new JsonReader(new StringReader(json));
        reader.setNestingLimit(Integer.MAX_VALUE);
        return JsonParser.parseReader(reader);
    }

    static <T> List<T> listOf(JsonElement array, Function<JsonElement, T> item) {
        return array.getAsJsonArray().asList().stream().map(item).toList();
    }

    static <T> Map<String, T> mapOf(JsonElement object, Function<JsonElement, T> value) {
        Map<String, T> map = new LinkedHashMap<>();
        object.getAsJsonObject().asMap().forEach((key, json) -> map.put(key, value.apply(json)));
        return Collections.unmodifiableMap(map);
    }

    static long indexOf(JsonElement index) {
        if (index.getAsBigInteger().bitLength() >= Long.SIZE) {
            throw RulesmithException.usage("the index " + index + " is more than a long holds");
        }
        return index.getAsLong();
    }

    /** The constant of this name, in the case that Java gives constants. */
    static <E extends Enum<E>> E constantOf(Class<E> type, String name) {
        return Enum.valueOf(type, name.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    final JsonElement member(String name) {
        if (members == null) {
            members = parse(text).getAsJsonObject();
        }
        return members.get(name);
    }

    final Optional<JsonElement> optional(String name) {
        return Optional.ofNullable(member(name)).filter(json -> !json.isJsonNull());
    }

    final String string(String name) {
        return member(name).getAsString();
    }

    final Optional<String> optionalString(String name) {
        return optional(name).map(JsonElement::getAsString);
    }

    final OptionalInt optionalInt(String name) {
        return optional(name).stream().mapToInt(JsonElement::getAsInt).findAny();
    }

    final OptionalDouble optionalDouble(String name) {
        return optional(name).stream().mapToDouble(JsonElement::getAsDouble).findAny();
    }

    final <T> List<T> list(String name, Function<JsonElement, T> item) {
        return optional(name).map(array -> listOf(array, item)).orElse(List.of());
    }

    final List<String> strings(String name) {
        return list(name, JsonElement::getAsString);
    }

    final <T> Map<String, T> map(String name, Function<JsonElement, T> value) {
        return optional(name).map(object -> mapOf(object, value)).orElse(Map.of());
    }
}
