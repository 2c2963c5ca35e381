package rulesmith;

/** A completion to store with {@link #toJson}. It opens with no pack, in this release and every later one. */
public final class Frozen extends Completion {
    Frozen(String json) {
        super(json);
    }

    /** That of the rules that made it; compare it with {@link Pack#fingerprint}. */
    public String fingerprint() {
        return string("fingerprint");
    }

    /**
     * Opens what {@link #toJson} or {@code rulesmith complete --freeze} wrote.
     *
     * @throws RulesmithException if it is damaged, or of a newer format
     */
    public static Frozen fromJson(String json) {
        Frozen frozen = new Frozen(new Request("open-frozen").with("frozen", json).ask(null));
        // Refuses now an index that a long can't hold.
        frozen.index();
        return frozen;
    }
}
