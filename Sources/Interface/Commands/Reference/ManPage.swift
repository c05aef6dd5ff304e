import Outline

/// The man page, made from the command table.
enum ManPage {
    static var text: String {
        var lines = [
            ".TH SPRIG 1 \"\" \"sprig \(ProgramCommands.version)\"", ".ad l", ".nh", ".SH NAME",
            "sprig \\- a terminal outliner for nested tasks, made for running meetings", ".SH SYNOPSIS",
        ]
        lines +=
            HelpTopic.calls.flatMap(paragraph) + [".SH COMMANDS", escape("Every command takes --json and --help.")]
        for family in CommandTable.families {
            lines.append(".SS \(family.title)")
            for command in family.commands {
                let aliases = command.aliases.map { " (\($0))" }.joined()
                lines += paragraph(
                    command.synopsis + aliases, ([command.sentence] + command.paragraphs).joined(separator: " "))
                let flags = command.flags.filter { !Flag.place.contains($0) }
                if !flags.isEmpty { lines += [".RS"] + flags.flatMap { paragraph($0.synopsis, $0.summary) } + [".RE"] }
            }
        }
        for topic in HelpTopic.all { lines += [".SH \(topic.title.uppercased())"] + topic.entries.flatMap(paragraph) }
        return (lines + [".SH EXIT STATUS", "0 on success, 1 for a failed command, 2 for wrong usage."]).terminated
    }

    private static func paragraph(_ term: String, _ meaning: String) -> [String] {
        [".TP", "\\fB\(escape(term))\\fR", escape(meaning)]
    }

    /// Escapes text for roff. The leading `\&` keeps a line that starts with a dot from being a request.
    private static func escape(_ text: String) -> String {
        "\\&"
            + text.unicodeScalars.map { scalar in
                switch scalar {
                case "\\": "\\e"
                case "-": "\\-"
                case "`": "\\(ga"
                default: scalar.isASCII ? String(scalar) : "\\[u\(String(scalar.value, radix: 16, uppercase: true))]"
                }
            }.joined()
    }
}
