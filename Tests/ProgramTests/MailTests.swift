import Foundation
import Harness
import Testing

@Suite struct MailTests {
    private let sandbox = try! Sandbox(environment: ["EMAIL": "me@example.org"])

    /// Git's own parser of mail reads it, and says what the subject and the text are.
    @Test(arguments: [
        "Sync", "Überprüfung 会議 " + String(repeating: "très long 🎉 ", count: 20) + "end",
        #"=?utf-8?Q?x?= \r\nBcc: eve@example.org"#,
    ])
    func aTitleIsOnlyTextInAHeader(title: String) throws {
        try sandbox.write(
            #"{"format":"sprig","version":3,"items":[{"id":1,"kind":"meeting","date":"2026-12-18","title":"\#(title)","to":["a@example.org","x\r\nBcc: eve@example.org"]},{"id":2,"parent":1,"title":"Café @ana"}]}"#
        )
        try sandbox.sprig("minutes", "-o", "out.eml")
        let lines = try sandbox.read("out.eml").components(separatedBy: "\r\n")
        #expect(
            lines.allSatisfy { $0.utf8.count <= 78 && $0.allSatisfy(\.isASCII) && !$0.contains("Bcc") }
                && lines.contains("To: a@example.org"))
        let parsed = try sandbox.shell("git mailinfo -k text rest <out.eml; cat text").output
        let subject = title.replacing(#"\r\n"#, with: "")
        #expect(
            parsed.contains("Subject: Minutes: \(subject), Fri 18 Dec 2026\n")
                && parsed.contains("Email: me@example.org"), "\(parsed)")
        #expect(parsed.contains("- [ ] Café") && parsed.contains("<h3>ana</h3>"))
    }

    @Test func whatCannotBeWrittenIsRefusedWithTheWayToIt() throws {
        try sandbox.sprig("meeting", "Sync")
        #expect(try sandbox.sprig("minutes", "-o", "x.docx").errors.contains("pandoc -f gfm"))
        #expect(try sandbox.sprig("invite", "-o", "x.PDF").errors.contains("browser"))
        #expect(try sandbox.sprig("minutes", "--copy").errors.contains("needs a terminal"))
        #expect(try sandbox.sprig("invite", "--format", "eml").errors.contains("`set 1 to:"))
        #expect(try sandbox.shell("ls").output == "outline.json\n")
    }

    @Test func scribeGoesOnInItsMeetingAfterAPointIsRaised() throws {
        try sandbox.sprig(
            input: "meeting Sync\nscribe\nSaid\n:topic --next sync Office\nMore\n\ncapture --next sync\nCall\n")
        #expect(try sandbox.shape() == "Sync[Said,More],Sync[Office,Call]")
        try sandbox.sprig(input: "undo\nundo\nundo")
        #expect(try sandbox.shape() == "Sync[Said]")
    }

    @Test func copySendsTheTextToTheClipboard() throws {
        try sandbox.sprig("meeting", "Sync")
        let encoded = Data(try sandbox.sprig("minutes").output.utf8).base64EncodedString()
        #expect(try sandbox.repl().enter("minutes --copy").contains("\u{1B}]52;c;\(encoded)\u{7}"))
    }

    @Test func theClockIsOnTheFullScreenAndTheProjector() throws {
        try sandbox.sprig(
            input:
                "meeting --at 14:00 Sync\ntopic -u 1 Pay\nset 2 length:5m private:yes\ntopic -u 1 Rent\nset 3 length:15m"
        )
        for arguments in [["ui", "3"], ["ui", "--projector", "3"]] {
            try PseudoTerminal(in: sandbox, running: [Sandbox.program] + arguments).expect("until 14:20, 10m left")
        }
        let late = try PseudoTerminal(in: sandbox, running: [Sandbox.program, "ui", "2"], columns: 40)
        #expect(try late.expect("until 14:05, 5m over").contains("Pay"))
    }
}
