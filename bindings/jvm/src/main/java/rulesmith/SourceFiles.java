package rulesmith;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gathers a pack's files: the {@code sources} of a request, or one compiled pack. */
final class SourceFiles {
    private static final Pattern SOURCE = Pattern.compile("(?is).*\\.(rules|csv|tsv)");
    private static final Pattern RULES = Pattern.compile("(?is).*\\.rules");
    private static final Pattern LINKABLE = Pattern.compile("(?is).*\\.(rules|csv|tsv|txt)");
    /** What editors and tools keep for themselves. */
    private static final Pattern HIDDEN = Pattern.compile("(?s)[.#~].*");
    /** How the compiled packs of every release start. No text does. */
    private static final byte[] COMPILED = "\u0089rulesmith".getBytes(StandardCharsets.ISO_8859_1);

    private final JsonObject sources = new JsonObject();
    private final Set<String> seen = new HashSet<>();
    private String compiledName;
    private byte[] compiled;

    static JsonObject of(Map<String, String> texts) {
        JsonObject sources = new JsonObject();
        new TreeMap<>(texts).forEach(sources::addProperty);
        return sources;
    }

    static SourceFiles read(List<Path> paths) {
        SourceFiles files = new SourceFiles();
        for (Path path : paths) {
            try {
                files.visit(path, path.toString().replace(path.getFileSystem().getSeparator(), "/"), null);
            } catch (IOException cause) {
                throw unreadable(path, cause);
            }
        }
        return files.gathered(paths);
    }

    static SourceFiles readResources(Class<?> owner, List<String> names) {
        SourceFiles files = new SourceFiles();
        for (String name : names) {
            URL url = owner.getResource(name);
            if (url == null) {
                String message = "there is no resource `" + name + "` for " + owner.getName();
                throw RulesmithException.of(RulesmithException.Kind.IO, message, null);
            }
            try {
                files.visitResource(url, name.replaceAll("^/|/$", ""));
            } catch (IOException | URISyntaxException cause) {
                throw unreadable(url, cause);
            }
        }
        return files.gathered(names);
    }

    /** The content of the one file, if that is a compiled pack, and otherwise null. */
    byte[] compiled() {
        return seen.size() == 1 ? compiled : null;
    }

    JsonObject sources() {
        if (compiled != null) {
            throw RulesmithException.usage(
                    "`" + compiledName + "` is a compiled pack, which only `Pack` can load, and with no other file");
        }
        return sources;
    }

    private static RulesmithException unreadable(Object place, Exception cause) {
        return RulesmithException.of(RulesmithException.Kind.IO, "can't read `" + place + "`: " + cause, cause);
    }

    private SourceFiles gathered(List<?> places) {
        if (sources.isEmpty() && compiled == null) {
            throw RulesmithException.of(RulesmithException.Kind.IO, "there are no `.rules` files in " + places, null);
        }
        return this;
    }

    private void visitResource(URL url, String name) throws IOException, URISyntaxException {
        if (url.openConnection() instanceof JarURLConnection entry) {
            try (FileSystem jar = FileSystems.newFileSystem(Path.of(entry.getJarFileURL().toURI()))) {
                visit(jar.getPath("/", entry.getEntryName()), name, null);
            }
        } else {
            visit(Path.of(url.toURI()), name, null);
        }
    }

    /** {@code named} is the real path of the folder in which {@code path} was found, at any depth, or else null. */
    private void visit(Path path, String name, Path named) throws IOException {
        boolean isFolder = Files.isDirectory(path);
        if (!(isFolder || named == null || SOURCE.matcher(name).matches())) {
            return;
        }
        Path real = path.toRealPath();
        if (!isFolder && named != null && !isInProject(real, named)) {
            if (RULES.matcher(name).matches()) {
                throw new IOException("`" + name + "` links out of the project, or to a hidden file");
            }
            // The compiler reports a table that is missed.
            return;
        }
        if (!seen.add(real.toUri() + "")) {
            return;
        }
        if (isFolder) {
            try (Stream<Path> children = Files.list(path)) {
                for (Path child : children.sorted().toList()) {
                    String last = child.getFileName().toString();
                    if (!HIDDEN.matcher(last).matches()) {
                        visit(child, name.isEmpty() ? last : name + "/" + last, named == null ? real : named);
                    }
                }
            }
        } else if (Files.isRegularFile(path)) {
            byte[] content = Files.readAllBytes(path);
            if (Arrays.equals(Arrays.copyOf(content, COMPILED.length), COMPILED)) {
                compiledName = name;
                compiled = content;
            } else {
                sources.add(name, decoded(content));
            }
        }
    }

    /** Whether a file is a source below the folder or below the nearest manifest, and isn't hidden there. */
    private static boolean isInProject(Path file, Path folder) {
        Path project = folder;
        while (project != null && !Files.exists(project.resolve("rulesmith.toml"))) {
            project = project.getParent();
        }
        return LINKABLE.matcher(file.toString()).matches()
                && Stream.of(folder, project).anyMatch(start -> start != null && isShown(file, start));
    }

    private static boolean isShown(Path file, Path folder) {
        return file.startsWith(folder)
                && !("/" + folder.relativize(file)).replace(file.getFileSystem().getSeparator(), "/").contains("/.");
    }

    /** A file that isn't UTF-8 goes as bytes, for the compiler to read or report. */
    private static JsonElement decoded(byte[] bytes) {
        try {
            return new JsonPrimitive(StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
        } catch (CharacterCodingException notText) {
            return Request.arrayOf(bytes);
        }
    }
}
