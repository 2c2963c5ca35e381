import java.util.BitSet;
import java.util.List;
import run.endive.wasm.types.OpCode;

/** Works out which locals hold a value that may still be read, at each place where a function can be cut. */
final class Liveness {
    private boolean hasGrown;

    private Liveness() {
    }

    static void mark(List<Op> code) {
        Op.within(code).forEach(op -> op.liveAtLabel = new BitSet(0));
        Liveness pass = new Liveness();
        do {
            pass.hasGrown = false;
            pass.backwards(code, new BitSet());
        } while (pass.hasGrown);
    }

    /** The sets are shared, so each is copied before it is changed. */
    private BitSet backwards(List<Op> ops, BitSet atEnd) {
        BitSet live = atEnd;
        for (int at = ops.size() - 1; at >= 0; at--) {
            Op op = ops.get(at);
            op.liveAfter = live;
            if (op.code == OpCode.BLOCK) {
                op.liveAtLabel = live;
                live = backwards(op.body, live);
            } else if (op.code == OpCode.LOOP) {
                live = backwards(op.body, live);
                hasGrown |= !live.equals(op.liveAtLabel);
                op.liveAtLabel = live;
            } else if (op.local >= 0) {
                live = (BitSet) live.clone();
                live.set(op.local, op.code == OpCode.LOCAL_GET);
            } else if (op.neverFallsThrough() || op.code == OpCode.BR_IF) {
                live = op.neverFallsThrough() ? new BitSet() : (BitSet) live.clone();
                for (Op target : op.targets) {
                    live.or(target.liveAtLabel);
                }
            }
            op.liveBefore = live;
        }
        return live;
    }
}
