import CCurl
import FoundationEssentials
import Glibc
import Markup
import Outline
import Platform
import Storage

/// Makes requests of one server, and logs in there.
final class Connection {
    /// How the server was last logged in to. Knowing that saves a request.
    struct Login: Codable {
        var usesDigest: Bool = false
        var asksGit: Bool = false
    }

    struct Reply {
        let status: Int
        let body: Data
        /// The address that answered, after any redirects.
        let address: ServerAddress

        var isSuccess: Bool { (200..<300).contains(status) }
    }

    static let byteLimit: Int = 32 << 20
    private static let patienceInSeconds: Int = 30

    private(set) var login: Login
    /// What to show while a request is under way.
    var activity: String = ""
    private let session: UnsafeMutableRawPointer
    private let environment: [String: String]
    private let report: ProgressReport
    /// What git's credential helpers have answered, and whether the server has taken it yet.
    private var credential: (text: String, isApproved: Bool)?
    private var received: Data = Data()
    private var interruption: (any Error)?

    init(login: Login, environment: [String: String], report: @escaping ProgressReport) throws {
        var problem: UnsafePointer<CChar>?
        guard let session = http_open(&problem) else {
            throw SprigError("task lists need libcurl: \(problem.map(String.init(cString:)) ?? "")")
        }
        self.session = session
        self.login = login
        self.environment = environment
        self.report = report
    }

    deinit { http_close(session) }

    /// Makes a request, following redirects on the same server. It fails if the server cannot be reached or logged in to.
    func send(_ method: String, to start: ServerAddress, headers: [String], body: String = "") throws -> Reply {
        var address = start
        if login.asksGit && credential == nil { try askGit(about: address) }
        for _ in 0..<8 {
            let reply = try attempt(method, to: address, headers: headers, body: body)
            if let location = reply.location, (300..<400).contains(reply.status) {
                address = try address.following(String(cString: location))
            } else if reply.status != 401 {
                if credential?.isApproved == .some(false) { tellGit("approve") }
                return Reply(status: reply.status, body: received, address: address)
            } else if reply.offers_only_digest != login.usesDigest {
                login.usesDigest.toggle()
            } else if try login.asksGit || !askGit(about: address) {
                if credential != nil { tellGit("reject") }
                login.asksGit = false
                throw SprigError(
                    "\(address.host) did not accept the password, or got none; sprig takes it from ~/.netrc or from git's credential helpers"
                )
            }
        }
        throw SprigError("\(start.host) redirects without end")
    }

    private func attempt(_ method: String, to address: ServerAddress, headers: [String], body: String) throws
        -> HTTPReply
    {
        try report(Activity(activity))
        var kept: [UnsafeMutablePointer<CChar>?] = []
        defer { for text in kept { free(text) } }
        func copy(_ text: String?) -> UnsafePointer<CChar>? {
            kept.append(text.flatMap { strdup($0) })
            return UnsafePointer(kept[kept.count - 1])
        }
        let answer = { [credential] (key: String) in
            credential?.text.lines.lazy.compactMap { $0.after(key + "=") }.first.map(String.init)
        }
        // Without the empty `Expect`, libcurl waits a second before each long body.
        let request = HTTPRequest(
            method: copy(method), url: copy(address.description),
            headers: copy((headers + ["Expect:"]).joined(separator: "\n")),
            body: copy(body), netrc: copy(Locations(environment: environment).expanding("~/.netrc")),
            user: copy(answer("username")), password: copy(answer("password")), uses_digest: login.usesDigest,
            avoids_proxy: address.isLoopback,
            authorities: copy(environment["CURL_CA_BUNDLE"] ?? environment["SSL_CERT_FILE"]),
            patience: Self.patienceInSeconds)
        received = Data()
        interruption = nil
        let handle: HTTPHandler = { connection, bytes, count in
            connection.map {
                Unmanaged<Connection>.fromOpaque($0).takeUnretainedValue().goesOn(
                    with: UnsafeRawBufferPointer(start: bytes, count: count))
            } ?? false
        }
        let reply = http_send(session, request, handle, Unmanaged.passUnretained(self).toOpaque())
        if let interruption { throw interruption }
        switch reply.error {
        case 0: return reply
        case 28: throw SprigError("\(address.host) did not answer in time")
        case 51, 60:
            throw SprigError(
                "the certificate of \(address.host) cannot be trusted; $SSL_CERT_FILE can name the authority that signed it"
            )
        case 26: throw SprigError("~/.netrc cannot be read")
        default: throw SprigError("cannot reach \(address.hostAndPort): \(String(cString: reply.reason).lowercased())")
        }
    }

    private func goesOn(with bytes: UnsafeRawBufferPointer) -> Bool {
        received.append(contentsOf: bytes)
        do {
            guard received.count <= Self.byteLimit else {
                throw SprigError("the server's reply is over the limit of \(Self.byteLimit >> 20) MB")
            }
            try report(Activity(activity))
        } catch {
            interruption = error
        }
        return interruption == nil
    }

    /// Asks git's credential helpers for a password, and returns whether they gave one.
    @discardableResult
    private func askGit(about address: ServerAddress) throws -> Bool {
        try report(Activity("logging in to \(address.host)", sharesTerminal: true))
        let user = address.user.flatMap { $0.contains(where: \.isNewline) ? nil : "username=\($0)\n" } ?? ""
        let answer = git("fill", input: "protocol=\(address.scheme)\nhost=\(address.hostAndPort)\n\(user)")
        credential = answer.map { ($0, false) }
        login.asksGit = answer != nil
        return answer != nil
    }

    private func tellGit(_ verdict: String) {
        credential?.isApproved = true
        git(verdict, input: credential?.text ?? "")
    }

    @discardableResult
    private func git(_ action: String, input: String) -> String? {
        // A timer has nobody to ask.
        let settings = isatty(STDIN_FILENO) == 0 ? ["GIT_TERMINAL_PROMPT": "0"] : [:]
        let run = try? Subprocess.capture(
            ["git", "credential", action], input: input, environment: environment.merging(settings) { $1 })
        return run.flatMap { $0.succeeded ? String(decoding: $0.output, as: UTF8.self) : nil }
    }
}
