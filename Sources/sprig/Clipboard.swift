import Platform
import Terminal

/// Sends text to the clipboard, by every way that there is.
enum Clipboard {
    /// The programs that take text for it, each with the variable that shows that it would work.
    private static let programs: KeyValuePairs<String, String> = [
        "WAYLAND_DISPLAY": "wl-copy", "DISPLAY": "xclip -selection clipboard", "TMUX": "tmux load-buffer -w -",
    ]

    /// The terminal's own way works over ssh too, but GNOME Terminal ignores it, and so does tmux by default.
    static func send(_ text: String, environment: [String: String]) {
        Console.sendToClipboard(text)
        for (variable, program) in programs where environment[variable] != nil {
            _ = try? Subprocess.run(
                shellCommand: program + " >/dev/null 2>&1", input: Array(text.utf8), environment: environment)
        }
    }
}
