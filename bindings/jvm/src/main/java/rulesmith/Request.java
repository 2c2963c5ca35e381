package rulesmith;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.List;
import java.util.Objects;

/** A request of the host crate. */
final class Request {
    private final JsonObject json = new JsonObject();

    Request(String name) {
        json.addProperty("request", name);
    }

    static long checked(long index) {
        if (index < 0) {
            throw RulesmithException.usage("an index is from 0 to " + Long.MAX_VALUE + ", not " + index);
        }
        return index;
    }

    static JsonArray arrayOf(byte[] bytes) {
        JsonArray array = new JsonArray(bytes.length);
        for (byte each : bytes) {
            array.add(Byte.toUnsignedInt(each));
        }
        return array;
    }

    Request with(String member, JsonElement value) {
        json.add(member, value);
        return this;
    }

    Request with(String member, String text) {
        return with(member, new JsonPrimitive(Objects.requireNonNull(text, member)));
    }

    /** Adds a list. Null stands for none. */
    Request with(String member, List<String> texts) {
        if (texts == null) {
            return this;
        }
        JsonArray array = new JsonArray(texts.size());
        texts.forEach(array::add);
        return with(member, array);
    }

    Request at(String seed, long index) {
        return with("seed", seed).with("index", new JsonPrimitive(checked(index)));
    }

    Request describing(String... descriptions) {
        return with("describe", descriptions.length == 0 ? null : List.of(descriptions));
    }

    /** The JSON that answers this, about a subject that may be null. */
    String ask(Recipe subject) {
        return Engines.use(engine -> engine.ask(this, subject, 0));
    }

    String askString(Recipe subject) {
        return JsonView.parse(ask(subject)).getAsString();
    }

    @Override
    public String toString() {
        return json.toString();
    }
}
