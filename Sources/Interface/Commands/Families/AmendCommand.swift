import Intents
import Outline

/// The command that corrects the actions in past minutes.
enum AmendCommand {
    static let command: Command = Command(
        name: "amend", usage: "[IDS]", summary: "correct past minutes to what a task says now",
        detail: """
            Minutes keep their actions as they were agreed, whatever happens to the tasks later. This corrects a task in \
            the meeting that you are zoomed into, or else in the latest that has it. Given a meeting, it corrects all its \
            actions, and drops those that were deleted. The minutes then say that they were corrected.
            """,
        examples: ["amend 7", "amend runbook"], values: [.item], defaultsToCurrent: true, avoidsTalk: true, read: read)

    private static func read(_ start: Context, _ arguments: Arguments) throws -> Instruction {
        var context = start
        context.prefersHeld = true
        let outline = context.outline
        // The id of a deleted task still means its action.
        let lines = outline.sealedMeetings.flatMap { $0.agreed?.lines ?? [] }.filter {
            !$0.isOwn && outline.id(ofUID: $0.item.uid) == nil
        }
        let deleted = { (word: Word) in lines.last { $0.item.id == word.number && outline[$0.item.id] == nil }?.item }
        let words = arguments.words.filter { deleted($0) == nil }
        let rows = try words.isEmpty && !arguments.words.isEmpty ? [] : context.selection(arguments, words: words).paths
        var corrections: [Int: Set<String>?] = [:]
        for item in rows.map(\.entry.item) + arguments.words.compactMap(deleted) {
            let meeting = try meeting(toAmend: item, in: context)
            let known = corrections[meeting.id] ?? []
            corrections[meeting.id] = .some(item.kind.isMeeting ? nil : known?.union([outline.taskUID(of: item)]))
        }
        return .apply(
            Amend(try corrections.sorted { $0.key < $1.key }.map { (try outline.path(to: $0.key), $0.value) }))
    }

    private static func meeting(toAmend item: Item, in context: Context) throws -> Item {
        let outline = context.outline
        guard item.kind.isMeeting || item.kind.countsAsWork else {
            throw SprigError("\(item.label) is a \(item.kind), and editing it corrects the minutes by itself")
        }
        let around = outline.meeting(around: item.id).flatMap { $0.isOver(on: context.today) ? $0 : nil }
        let agreeing = outline.meetings(agreeing: outline.taskUID(of: item))
        let inView = agreeing.first { $0.id == context.state.meetingInView?.id }
        guard let meeting = item.kind.isMeeting || item.isRecord ? around : inView ?? around ?? agreeing.last,
            !item.kind.isMeeting || meeting.id == item.id
        else {
            let problem = item.kind.isMeeting ? "is not over" : "is in no meeting that is over"
            throw SprigError("\(item.label) \(problem), so there is nothing to amend")
        }
        return meeting
    }
}
