package rulesmith;

import com.google.gson.JsonObject;
import java.util.Map;

/** A series of samples that follow from each other. {@link Generator#next} draws one. */
public final class Run {
    /** It lives here between steps, so that any engine can take the next. */
    private State state;

    private record State(String json, String seed, long index) {
        static State of(Engine engine, int run) {
            JsonObject position = JsonView.parse(engine.ask(new Request("position"), null, run)).getAsJsonObject();
            String json = engine.ask(new Request("save"), null, run);
            return new State(json, position.get("seed").getAsString(), JsonView.indexOf(position.get("index")));
        }
    }

    /** A run at its first sample. */
    public Run(String seed) {
        this(new Request("run").with("seed", seed));
    }

    private Run(Request request) {
        state = Engines.use(engine -> engine.lend(request, run -> State.of(engine, run)));
    }

    /**
     * Goes on from what {@link #toJson} gave, also if the rules have changed since.
     *
     * @throws RulesmithException if it is damaged, or of a newer format
     */
    public static Run fromJson(String json) {
        return new Run(new Request("open-run").with("state", json));
    }

    /** The seed of all its samples. */
    public synchronized String seed() {
        return state.seed();
    }

    /** The index of the next sample. */
    public synchronized long index() {
        return state.index();
    }

    /** The state, for a save file. The program's {@code --state} reads the same. */
    public synchronized String toJson() {
        return state.json();
    }

    synchronized Sample step(Recipe generator, Request next) {
        Request open = new Request("open-run").with("state", state.json());
        Map.Entry<String, State> step = Engines.use(
                engine -> engine.lend(open, run -> Map.entry(engine.ask(next, generator, run), State.of(engine, run))));
        state = step.getValue();
        return new Sample(step.getKey());
    }
}
