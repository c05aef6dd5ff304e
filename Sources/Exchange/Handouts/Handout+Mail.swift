import Formats
import FoundationEssentials
import Markup
import Outline

/// Who sends something, and when.
package struct Sender {
    /// The sender's mail address, or nil if there is none that is safe in a header.
    package let address: String?
    /// The time, in seconds since 1970.
    package let now: Int
    let name: String

    /// Reads an address, which may be written as `Ana <ana@example.org>`.
    package init(address text: String?, now: Int) {
        let named = text?.trimmed.before(">")?.cut(at: "<")
        address = (named?.tail ?? text?.trimmed).flatMap { MailAddress.isValid($0) ? String($0) : nil }
        name = (named?.head ?? "").filter { $0 != "\"" && $0 != "\\" }.words.joined(separator: " ")
        self.now = now
    }
}

extension Handout {
    /// The text between the parts of a message. No line of base64 can be mistaken for it.
    private static let boundary: String = "=_sprig"

    /// A whole message by RFC 5322, with a text part and an HTML part. With no sender, the mail program supplies one.
    package func mail(from sender: Sender) -> String {
        let recipients = meeting.recipients.filter(MailAddress.isValid)
        let subject = "\(label): \(meeting.title)\(meeting.date.map { ", " + $0.short(near: nil) } ?? "")"
        let headers: [(String, String?)] = [
            ("Date", formattedTime(sender.now, as: "%a, %-d %b %Y %T %z", isLocal: true)),
            ("From", sender.address.map { Self.mailbox(named: sender.name, at: $0) }),
            ("To", recipients.isEmpty ? nil : recipients.joined(separator: ",\r\n ")),
            ("Subject", Self.headerText(subject)), ("MIME-Version", "1.0"),
            // Outlook and Thunderbird open a message that has this as a draft.
            ("X-Unsent", "1"), ("Content-Type", "multipart/alternative; boundary=\"\(Self.boundary)\""),
        ]
        let parts = [("plain", MinutesFormat.txt), ("html", .html)].flatMap { type, format in
            let bytes = Data(format.write(self).lines.joined(separator: "\r\n").utf8)
            return [
                "--" + Self.boundary, "Content-Type: text/\(type); charset=utf-8", "Content-Transfer-Encoding: base64",
                "", bytes.base64EncodedString(options: .lineLength76Characters),
            ]
        }
        let head = headers.compactMap { name, value in value.map { "\(name): \($0)" } }
        return (head + [""] + parts + ["--\(Self.boundary)--", ""]).joined(separator: "\r\n")
    }

    private static func mailbox(named name: String, at address: String) -> String {
        let text = headerText(name)
        return name.isEmpty ? address : (text.hasPrefix("=?") ? text : "\"\(text)\"") + " <\(address)>"
    }

    /// Encodes a header as the words of RFC 2047, one to a line. Short, plain text stays as it is.
    private static func headerText(_ raw: String) -> String {
        let text = ControlEscape.encode(raw.words.joined(separator: " "))
        guard text.utf8.count > 68 || text.contains("=?") || !text.allSatisfy(\.isASCII) else { return text }
        // With 39 bytes, even the first line stays within 76 characters.
        return text.pieces(ofAtMost: 39).map { "=?utf-8?B?\(Data($0.utf8).base64EncodedString())?=" }.joined(
            separator: "\r\n ")
    }

}
