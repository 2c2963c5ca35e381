package rulesmith;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import run.endive.wasm.WasmEngineException;

/** The engines that all threads share. One is added when all are busy, up to one for each processor. */
final class Engines {
    private static final long ROOMY_STACK = 256L << 20;
    private static final Semaphore TURNS = new Semaphore(Math.max(2, Runtime.getRuntime().availableProcessors()));
    /** The latest to be used is first, so a program with one thread keeps to one engine. */
    private static final Deque<Engine> IDLE = new ArrayDeque<>();
    /** For each engine in use, what was closed meanwhile. */
    private static final Map<Engine, List<Recipe>> BUSY = new HashMap<>();

    private Engines() {
    }

    /** Runs work that changes nothing but the engine, and so can be run again. */
    static <T> T use(Function<Engine, T> work) {
        try {
            return attempt(work);
        } catch (StackOverflowError tooDeep) {
            return withRoomToNest(work);
        }
    }

    static synchronized void free(Recipe recipe) {
        BUSY.values().forEach(closed -> closed.add(recipe));
        for (int left = IDLE.size(); left > 0; left--) {
            // Out of the queue meanwhile, so that an engine that is cut short is dropped.
            Engine engine = IDLE.removeFirst();
            engine.remove(recipe);
            IDLE.addLast(engine);
        }
    }

    private static <T> T attempt(Function<Engine, T> work) {
        TURNS.acquireUninterruptibly();
        Engine engine = null;
        boolean isSound = false;
        try {
            engine = take();
            T result = work.apply(engine);
            isSound = true;
            return result;
        } catch (RulesmithException mistake) {
            isSound = true;
            throw mistake;
        } catch (WasmEngineException | IndexOutOfBoundsException trap) {
            if (trap.getCause() instanceof StackOverflowError tooDeep) {
                throw tooDeep;
            }
            String panic = engine == null ? trap.toString() : engine.abi.panic();
            throw panic.isEmpty()
                    ? RulesmithException.of(RulesmithException.Kind.LIMIT, "the engine ran out of memory", trap)
                    : RulesmithException.of(RulesmithException.Kind.INTERNAL, "a bug in rulesmith: " + panic, trap);
        } finally {
            try {
                giveBack(engine, isSound);
            } finally {
                TURNS.release();
            }
        }
    }

    /** The deepest nesting that rules may have takes more stack than a game's thread need have. */
    private static <T> T withRoomToNest(Function<Engine, T> work) {
        try {
            return CompletableFuture
                    .supplyAsync(() -> attempt(work), task -> new Thread(null, task, "rulesmith", ROOMY_STACK).start())
                    .join();
        } catch (CompletionException failed) {
            throw failed.getCause() instanceof RuntimeException cause
                    ? cause
                    : RulesmithException.of(RulesmithException.Kind.LIMIT, "the engine stopped: " + failed, failed);
        }
    }

    private static synchronized Engine take() {
        Engine engine = IDLE.isEmpty() ? new Engine() : IDLE.removeFirst();
        BUSY.put(engine, new ArrayList<>());
        return engine;
    }

    private static synchronized void giveBack(Engine engine, boolean isSound) {
        List<Recipe> closed = BUSY.remove(engine);
        if (isSound) {
            closed.forEach(engine::remove);
            IDLE.addFirst(engine);
        }
    }
}
