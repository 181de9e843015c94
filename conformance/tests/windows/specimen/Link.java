import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

final class Link {
    private static final int PORT = Traits.has("wrong-port") ? 4321 : 1234;

    private final Socket socket;
    private final PrintWriter output;

    /** A server has no host. */
    Link(String host) throws IOException {
        if (host == null) {
            try (ServerSocket listener = new ServerSocket(PORT)) {
                socket = listener.accept();
            }
        } else {
            socket = new Socket(host, PORT);
        }
        socket.setTcpNoDelay(true);
        output = new PrintWriter(socket.getOutputStream(), true, StandardCharsets.UTF_8);
    }

    void send(String line) {
        output.println(line);
    }

    void read(Consumer<String> heard) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            heard.accept(line);
        }
    }

    void close() {
        output.close();
    }
}
