import java.nio.file.Path;
import java.util.Map;
import rulesmith.Generator;
import rulesmith.Pack;
import rulesmith.RulesmithException;
import rulesmith.Run;

/** With rulesmith-runtime.jar, prints five steps of a compiled pack's run, and then why rules are refused. */
final class RuntimeAlone {
    private RuntimeAlone() {
    }

    public static void main(String[] arguments) {
        Generator generator = Pack.load(Path.of(arguments[0])).generator();
        Run run = new Run("s");
        for (int step = 0; step < 5; step++) {
            System.out.println(generator.next(run, "tooltip").toJson());
            run = Run.fromJson(run.toJson());
        }
        try {
            Pack.fromSources(Map.of("a.rules", "<a> ::= ()"));
        } catch (RulesmithException refusal) {
            System.out.println(refusal.getMessage());
        }
    }
}
