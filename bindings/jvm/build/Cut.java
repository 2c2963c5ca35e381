import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import run.endive.wasm.types.OpCode;
import run.endive.wasm.types.ValType;

/**
 * A stretch of instructions that can become a function of its own.
 *
 * <p>That takes the locals that it needs as parameters, leaves those that it changed in memory, and returns the number
 * of the way by which it left. The caller reads them back at once, so one place in memory serves every call.
 *
 * @param ops a view into the body that holds them
 */
record Cut(List<Op> ops, int weight) {
    /** The far end of the module's stack, which is first in its memory. */
    private static final int HANDOVER_ADDRESS = 16;

    /** The heaviest stretch in this code that isn't over a weight. */
    static Cut heaviest(Code code, int most) {
        Cut best = new Cut(List.of(), 0);
        for (Op block : Op.within(code.ops())) {
            List<Op> body = Objects.requireNonNullElse(block.body, List.of());
            int[] weightBefore = new int[body.size() + 1];
            Deque<Integer> starts = new ArrayDeque<>(List.of(0));
            for (int end = 1; end <= body.size(); end++) {
                weightBefore[end] = weightBefore[end - 1] + body.get(end - 1).weight();
                if (isStackEmpty(block, end)) {
                    starts.addLast(end);
                    while (weightBefore[end] - weightBefore[starts.getFirst()] > most) {
                        starts.removeFirst();
                    }
                    int weight = weightBefore[end] - weightBefore[starts.getFirst()];
                    best = weight > best.weight ? new Cut(body.subList(starts.getFirst(), end), weight) : best;
                }
            }
        }
        return best;
    }

    /** LLVM keeps no value on the stack across control flow. Endive's validation would refuse a cut where it did. */
    private static boolean isStackEmpty(Op block, int place) {
        if (place == block.body.size()) {
            return block.isVoidBlock();
        }
        Op before = block.body.get(place - 1);
        return before.isVoidBlock() || before.code == OpCode.BR_IF || block.body.get(place).isVoidBlock();
    }

    /** Puts a call of function {@code number} in place of the stretch, and returns that function. */
    Code extract(Code code, int number) {
        Liveness.mark(code.ops());
        List<Op> all = Op.within(ops);
        Set<Op> inside = new HashSet<>(all);
        List<Op> exits = all.stream().flatMap(op -> op.targets.stream()).distinct()
                .filter(target -> !inside.contains(target)).toList();

        Op last = ops.get(ops.size() - 1);
        BitSet liveOutside = last.neverFallsThrough() ? new BitSet() : (BitSet) last.liveAfter.clone();
        exits.forEach(exit -> liveOutside.or(exit.liveAtLabel));
        List<Op> uses = all.stream().filter(op -> op.local >= 0).toList();
        List<Integer> inputs = uses.stream().map(op -> op.local).distinct().filter(ops.get(0).liveBefore::get).toList();
        List<Integer> outputs = uses.stream().filter(op -> op.code != OpCode.LOCAL_GET)
                .map(op -> op.local).distinct().filter(liveOutside::get).toList();

        Code callee = callee(code.types(), inputs, outputs, exits);
        Op call = Op.block();
        inputs.forEach(local -> call.body.add(Op.local(OpCode.LOCAL_GET, local)));
        call.body.add(new Op(OpCode.CALL, number));
        for (int local : outputs) {
            Op load = access(OpCode.I32_LOAD, code.types().get(local), outputs.indexOf(local));
            call.body.addAll(List.of(Op.constant(0), load, Op.local(OpCode.LOCAL_SET, local)));
        }
        call.body.add(Op.branch(OpCode.BR_TABLE, Stream.concat(Stream.of(call), exits.stream()).toList()));
        ops.clear();
        ops.add(call);
        // Liveness must find no way through the call that the stretch didn't have.
        if (last.neverFallsThrough()) {
            ops.add(new Op(OpCode.UNREACHABLE));
        }
        return callee;
    }

    /** Way 0 is to fall through, and way n leads to exit n - 1. */
    private Code callee(List<ValType> outerTypes, List<Integer> inputs, List<Integer> outputs, List<Op> exits) {
        List<ValType> types = new ArrayList<>(outerTypes);
        int way = types.size();
        types.add(ValType.I32);

        Op whole = Op.block();
        List<Op> body = new ArrayList<>(ops);
        Map<Op, Op> standIns = new HashMap<>();
        for (Op exit : exits) {
            Op standIn = Op.block();
            standIns.put(exit, standIn);
            standIn.body.addAll(body);
            standIn.body.add(Op.branch(OpCode.BR, List.of(whole)));
            body = List.of(standIn, Op.constant(standIns.size()), Op.local(OpCode.LOCAL_SET, way));
        }
        whole.body.addAll(body);
        for (Op op : Op.within(ops)) {
            op.targets = op.targets.stream().map(target -> standIns.getOrDefault(target, target)).toList();
        }

        List<Op> all = new ArrayList<>(List.of(whole));
        for (int local : outputs) {
            Op store = access(OpCode.I32_STORE, types.get(local), outputs.indexOf(local));
            all.addAll(List.of(Op.constant(0), Op.local(OpCode.LOCAL_GET, local), store));
        }
        all.add(Op.local(OpCode.LOCAL_GET, way));
        return new Code(all, types, inputs);
    }

    /** The loads, and the stores, are numbered in the order of these types. */
    private static Op access(OpCode forI32, ValType type, int slot) {
        int step = List.of(ValType.I32, ValType.I64, ValType.F32, ValType.F64).indexOf(type);
        return new Op(OpCode.byOpCode(forI32.opcode() + step), 0, HANDOVER_ADDRESS + Long.BYTES * slot);
    }
}
