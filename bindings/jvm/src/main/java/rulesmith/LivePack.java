package rulesmith;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A pack that takes new sources, and keeps the last good rules if they are broken. Rules that don't suit its context
 * count as broken. It has no thread: a game hands it sources, or calls {@link #poll} once a tick.
 */
public final class LivePack {
    private static final long NANOSECONDS_BETWEEN_READS = 200_000_000;

    private final Context context;
    private final List<Path> paths;
    private volatile Reload latest = new Reload(0, null, null);
    private Reading newest;
    private Reading lastRead;
    private long lastReadAt;

    /** The sources, or why they couldn't be read. */
    private record Reading(JsonObject sources, String failure) {
    }

    private LivePack(Context context, List<Path> paths) {
        this.context = context;
        this.paths = paths;
    }

    /** Starts from these files. Broken rules are no error here: see {@link #latest}. */
    public static LivePack fromSources(Map<String, String> sources, Context context) {
        LivePack live = new LivePack(context, List.of());
        live.update(sources);
        return live;
    }

    /**
     * Starts from the files that {@link Pack#load} would read, which {@link #poll} then follows.
     *
     * @throws RulesmithException only if a path can't be read
     */
    public static LivePack follow(Context context, Path... paths) {
        LivePack live = new LivePack(context, List.of(paths));
        live.lastReadAt = System.nanoTime();
        live.take(new Reading(SourceFiles.read(live.paths).sources(), null));
        return live;
    }

    /** Puts these sources in force, if they are good. The same sources again do nothing. */
    public Reload update(Map<String, String> sources) {
        return take(new Reading(SourceFiles.of(sources), null));
    }

    /**
     * Reads the followed files, at most five times a second. A change is taken once two reads agree on it, so that half
     * a save isn't.
     *
     * @return what became of a change, if one was taken
     */
    public synchronized Optional<Reload> poll() {
        if (paths.isEmpty() || System.nanoTime() - lastReadAt < NANOSECONDS_BETWEEN_READS) {
            return Optional.empty();
        }
        Reading before = lastRead;
        try {
            lastRead = new Reading(SourceFiles.read(paths).sources(), null);
        } catch (RulesmithException unreadable) {
            lastRead = new Reading(null, unreadable.getMessage());
        }
        lastReadAt = System.nanoTime();
        return lastRead.equals(before) && !lastRead.equals(newest) ? Optional.of(take(lastRead)) : Optional.empty();
    }

    /** What became of the newest sources. */
    public Reload latest() {
        return latest;
    }

    /**
     * A generator of the rules in force, which no later change alters. It never waits for a change to compile.
     *
     * @throws RulesmithException with the rules' mistakes, if no version has been good
     */
    public Generator generator() {
        Reload now = latest;
        return now.generator().orElseThrow(() -> now.error().orElseThrow());
    }

    /** The rules in force, for other contexts. It throws as {@link #generator} does. */
    public Pack pack() {
        return generator().pack();
    }

    private synchronized Reload take(Reading reading) {
        if (reading.equals(newest)) {
            return latest;
        }
        newest = reading;
        try {
            if (reading.failure() != null) {
                throw RulesmithException.of(RulesmithException.Kind.IO, reading.failure(), null);
            }
            Generator generator = Pack.compile(reading.sources(), context.given()).generator(context);
            latest = new Reload(latest.revision() + 1, generator, null);
        } catch (RulesmithException mistake) {
            latest = new Reload(latest.revision(), latest.generator().orElse(null), mistake);
        }
        return latest;
    }
}
