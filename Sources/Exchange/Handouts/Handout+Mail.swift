import Foundation
import Markup
import Outline

/// Who sends something, and when.
package struct Sender {
    /// It is nil unless it is a plain address.
    package let address: String?
    /// The time, in seconds since 1970.
    package let now: Int

    package init(address: String?, now: Int) {
        self.address = address.flatMap { MailAddress.isValid($0) ? $0 : nil }
        self.now = now
    }
}

extension Handout {
    /// No line of base64 can be mistaken for it.
    private static let boundary: String = "=_sprig"

    /// A whole message by RFC 5322, with a text part and an HTML part. With no sender, the mail program supplies one.
    package func mail(from sender: Sender) -> String {
        let recipients = meeting.recipients.filter(MailAddress.isValid)
        let subject = "\(label): \(meeting.title)\(meeting.date.map { ", " + $0.short(near: nil) } ?? "")"
        let headers: [(String, String?)] = [
            ("Date", Self.mailTime(sender.now)), ("From", sender.address),
            ("To", recipients.isEmpty ? nil : recipients.joined(separator: ",\r\n ")),
            ("Subject", Self.headerText(subject)), ("MIME-Version", "1.0"),
            // Outlook and Thunderbird open a message that has this as a draft.
            ("X-Unsent", "1"), ("Content-Type", "multipart/alternative; boundary=\"\(Self.boundary)\""),
        ]
        let parts = [("plain", MinutesFormat.txt), ("html", .html)].flatMap { type, format in
            let bytes = Data(format.write(self).lines.joined(separator: "\r\n").utf8)
            return [
                "--" + Self.boundary, "Content-Type: text/\(type); charset=utf-8", "Content-Transfer-Encoding: base64",
                "",
                bytes.base64EncodedString(options: [
                    .lineLength76Characters, .endLineWithCarriageReturn, .endLineWithLineFeed,
                ]),
            ]
        }
        return
            (headers.compactMap { name, value in value.map { "\(name): \($0)" } } + [""] + parts + [
                "--\(Self.boundary)--", "",
            ]).joined(separator: "\r\n")
    }

    /// Short, plain text stays as it is. Anything else becomes the encoded words of RFC 2047, one to a line.
    private static func headerText(_ raw: String) -> String {
        let text = ControlEscape.encode(raw.words.joined(separator: " "), keepingNewlines: false)
        guard text.utf8.count > 68 || text.contains("=?") || !text.allSatisfy(\.isASCII) else { return text }
        var pieces = [""]
        for scalar in text.unicodeScalars {
            // With 39 bytes, even the first line stays within 76 characters.
            if pieces[pieces.count - 1].utf8.count + scalar.utf8.count > 39 { pieces.append("") }
            pieces[pieces.count - 1].unicodeScalars.append(scalar)
        }
        return pieces.map { "=?utf-8?B?\(Data($0.utf8).base64EncodedString())?=" }.joined(separator: "\r\n ")
    }

    private static func mailTime(_ seconds: Int) -> String {
        let formatter = DateFormatter()
        formatter.locale = Locale(identifier: "en_US_POSIX")
        formatter.dateFormat = "EEE, d MMM yyyy HH:mm:ss Z"
        return formatter.string(from: Date(timeIntervalSince1970: TimeInterval(seconds)))
    }
}
