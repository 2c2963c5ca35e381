import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Scanner;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import rulesmith.Context;
import rulesmith.Finding;
import rulesmith.Frozen;
import rulesmith.LivePack;
import rulesmith.Outline;
import rulesmith.Part;
import rulesmith.RulesmithException;

/**
 * Write pages, link to the Age that they describe, and keep it whatever becomes of the rules.
 *
 * <p>Usage: {@code java -cp rulesmith.jar Ages.java RULES_FOLDER LIBRARY_FOLDER}
 */
public final class Ages {
    private static final String HELP = """
            pages [WORD]   list the pages that you can write
            write PAGE...  add pages to the book; a modifier goes before what it changes
            erase          start a blank book
            link NAME      visit the Age that the book and this name describe
            save           freeze that Age into the library
            open NAME      visit a frozen Age
            quit""";

    private final LivePack rules;
    private final Path library;
    private final List<String> book = new ArrayList<>();
    private Frozen visited;

    private Ages(Path rulesFolder, Path library) {
        rules = LivePack.follow(new Context(), rulesFolder);
        this.library = library;
    }

    /** Plays until the input ends. */
    public static void main(String[] arguments) {
        if (arguments.length != 2) {
            System.err.println("usage: Ages RULES_FOLDER LIBRARY_FOLDER");
            System.exit(2);
        }
        Ages game = new Ages(Path.of(arguments[0]), Path.of(arguments[1]));
        // This stands in for a game's tick.
        var ticks = Executors.newSingleThreadScheduledExecutor();
        ticks.scheduleWithFixedDelay(game::followRules, 0, 50, TimeUnit.MILLISECONDS);

        System.out.print(HELP + "\n> ");
        for (Scanner input = new Scanner(System.in); input.hasNextLine(); System.out.print("> ")) {
            String[] words = input.nextLine().strip().split("\\s+", 2);
            if (words[0].equals("quit")) {
                break;
            }
            try {
                game.obey(words[0], words.length > 1 ? words[1] : "");
            } catch (RulesmithException mistake) {
                System.out.println(mistake.getMessage());
            } catch (IOException failure) {
                System.out.println("The library can't do that: " + failure);
            }
        }
        ticks.shutdown();
    }

    private void followRules() {
        rules.poll().ifPresent(reload -> System.out.println(reload.error()
                .map(error -> "The new rules are broken, so the old ones stand: " + error.getMessage())
                .orElse("The rules have changed.")));
    }

    private void obey(String command, String rest) throws IOException {
        switch (command) {
            case "pages" -> System.out.println(rules.pack().outline().symbols().stream()
                    .map(Outline.Symbol::name)
                    .filter(name -> name.toLowerCase(Locale.ROOT).contains(rest.toLowerCase(Locale.ROOT)))
                    .collect(Collectors.joining(" ")));
            case "write" -> {
                Pattern.compile("[^\\s,]+").matcher(rest).results().forEach(page -> book.add(page.group()));
                System.out.println("The book reads: " + String.join(" ", book));
            }
            case "erase" -> book.clear();
            case "link" -> visit(rules.generator().freeze(book, rest.isEmpty() ? "Nameless" : rest, 0));
            case "save" -> save();
            case "open" -> open(rest);
            default -> System.out.println(HELP);
        }
    }

    private void visit(Frozen age) {
        visited = age;
        System.out.println("The Age of " + age.seed() + switch (age.status()) {
            case COMPILED -> " is just as you wrote it.";
            case DEGRADED -> " is unstable: some pages did nothing.";
            case RANDOM -> " owes nothing to you.";
        });
        for (Part part : age.parts()) {
            if (part.consumer().isEmpty()) {
                String modifiers = age.parts().stream()
                        .filter(other -> other.consumer().orElse(-1) == part.id())
                        .map(modifier -> " " + marked(modifier))
                        .collect(Collectors.joining());
                System.out.println("  " + marked(part) + (modifiers.isEmpty() ? "" : ":" + modifiers));
            }
        }
        for (Finding finding : age.findings()) {
            String hint = finding.suggestion().map(name -> " Did you mean " + name + "?").orElse("");
            System.out.println("! " + finding.message() + "." + hint);
        }
    }

    /** A star marks what the player wrote. */
    private static String marked(Part part) {
        return (part.written().isPresent() ? "*" : "") + part.name();
    }

    private void save() throws IOException {
        if (visited == null) {
            System.out.println("Link to an Age first.");
        } else if (Files.exists(fileOf(visited.seed()))) {
            System.out.println("The library already has an Age of that name.");
        } else {
            Files.createDirectories(library);
            Files.writeString(fileOf(visited.seed()), visited.toJson());
            System.out.println("Frozen as " + fileOf(visited.seed()));
        }
    }

    private void open(String name) throws IOException {
        visit(Frozen.fromJson(Files.readString(fileOf(name))));
        if (!visited.fingerprint().equals(rules.pack().fingerprint())) {
            System.out.println("It was written under older rules, and is as you left it.");
        }
    }

    private Path fileOf(String name) {
        return library.resolve(URLEncoder.encode(name, StandardCharsets.UTF_8) + ".json");
    }
}
