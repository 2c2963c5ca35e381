package rulesmith;

import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.IntFunction;

/**
 * An instance, with the packs and generators that it has lately been asked about. One thread uses it at a time.
 *
 * <p>The collector can't see into an instance, so nothing here waits for it: the least recently used object makes room
 * for a new one, and is made again from its recipe if it is wanted after all.
 */
final class Engine {
    final Abi abi = new Abi();
    private final Shelf packs = new Shelf(8);
    private final Shelf generators = new Shelf(64);

    private static final class Shelf {
        final Map<Recipe, Integer> numbers = new LinkedHashMap<>(16, 0.75f, true);
        final Set<Recipe> crowdedOut = Collections.newSetFromMap(new WeakHashMap<>());
        int room;

        Shelf(int room) {
            this.room = room;
        }
    }

    /** The object's number in the instance; 0 for null. */
    int numberOf(Recipe recipe) {
        if (recipe == null) {
            return 0;
        }
        int subject = numberOf(recipe.subject);
        Shelf shelf = shelfOf(recipe);
        Integer known = shelf.numbers.get(recipe);
        if (known != null) {
            return known;
        }
        int number = recipe.maker.make(abi, subject);
        // One that comes back was in use, so the game needs more room.
        if (shelf.crowdedOut.remove(recipe)) {
            shelf.room++;
        }
        if (shelf.numbers.size() >= shelf.room) {
            Recipe oldest = shelf.numbers.keySet().iterator().next();
            shelf.crowdedOut.add(oldest);
            remove(oldest);
        }
        shelf.numbers.put(recipe, number);
        return number;
    }

    /** Frees an object, and the generators that would keep it in memory. */
    void remove(Recipe recipe) {
        Integer number = shelfOf(recipe).numbers.remove(recipe);
        if (number == null) {
            return;
        }
        abi.free(number);
        if (recipe.subject == null) {
            generators.numbers.keySet().stream().filter(each -> each.subject == recipe).toList().forEach(this::remove);
        }
    }

    /** The JSON that answers a request. Its subjects are a recipe, a lent object, both or neither. */
    String ask(Request request, Recipe subject, int lent) {
        return new String(abi.ask(request.toString(), numberOf(subject), lent), StandardCharsets.UTF_8);
    }

    /** Lends {@code use} the object that a request makes, and frees it afterwards. */
    <T> T lend(Request request, IntFunction<T> use) {
        int object = abi.make(request.toString(), 0);
        // After any other exception the instance is dropped, and mustn't be called.
        try {
            T result = use.apply(object);
            abi.free(object);
            return result;
        } catch (RulesmithException mistake) {
            abi.free(object);
            throw mistake;
        }
    }

    private Shelf shelfOf(Recipe recipe) {
        return recipe.subject == null ? packs : generators;
    }
}
