import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Set;

/** The faults and harmless quirks of this copy of the specimen, as words in the file `traits.txt`. */
final class Traits {
    private static final Set<String> WORDS = read();

    private Traits() {}

    static boolean has(String trait) {
        return WORDS.contains(trait);
    }

    private static Set<String> read() {
        try (InputStream file = Traits.class.getResourceAsStream("traits.txt")) {
            return file == null ? Set.of() : Set.of(new String(file.readAllBytes()).trim().split("\\s+"));
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }
}
