import Foundation

/// A real CalDAV server on a free port of this machine, with the one user `ana`.
package final class Radicale {
    package static let password: String = "correct-horse"

    package let address: String
    package let sandbox: Sandbox
    private let child: Child

    /// Starts the server, and waits until it answers. With TLS, its certificate is `cert.pem` in its sandbox.
    package init(usesTLS: Bool = false) throws {
        sandbox = try Sandbox()
        let port = try Self.freePort()
        address = "\(usesTLS ? "https" : "http")://127.0.0.1:\(port)"
        if usesTLS {
            try sandbox.shell(
                "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
            )
        }
        try sandbox.write("ana:\(Self.password)\n", to: "users")
        try sandbox.write(
            """
            [server]
            hosts = 127.0.0.1:\(port)
            \(usesTLS ? "ssl = True\ncertificate = cert.pem\nkey = key.pem" : "")
            [auth]
            type = htpasswd
            htpasswd_filename = users
            htpasswd_encryption = plain
            delay = 0
            [storage]
            filesystem_folder = lists
            [logging]
            level = info
            """, to: "config")
        child = try sandbox.start(["bash", "-c", "exec radicale --config config 2>log"]).child
        guard
            try sandbox.shell(
                "curl -sk --noproxy '*' --retry 600 --retry-delay 1 --retry-max-time 120 --retry-connrefused \(address)"
            ).status == 0
        else {
            throw HarnessError("Radicale did not start: \(try sandbox.read("log"))")
        }
    }

    /// The method of each request so far.
    package var requests: [String] {
        get throws { try sandbox.read("log").matches(of: #/\] (\w+) request for/#).map { String($0.1) } }
    }

    /// Lets the programs in a sandbox log in.
    package func admit(_ user: Sandbox) throws {
        try user.write("machine 127.0.0.1 login ana password \(Self.password)\n", to: ".netrc")
    }

    /// Makes a request as another program would, and returns the reply's body.
    @discardableResult
    package func send(_ method: String, _ path: String, body: String = "") throws -> String {
        let options = [
            "-sk", "--noproxy", "*", "-u", "ana:" + Self.password, "-H", "Expect:", "-H", "Content-Type: text/calendar",
        ]
        let command =
            ["curl"] + options + ["-X", method, address + path] + (body.isEmpty ? [] : ["--data-binary", "@-"])
        return try sandbox.start(command, input: body).finish().output
    }

    /// The settings with which vdirsyncer keeps a folder in step with a list.
    package func vdirsyncerSettings(for path: String, folder: String) -> String {
        """
        [general]
        status_path = "\(folder).status"
        [pair tasks]
        a = "here"
        b = "there"
        collections = null
        [storage here]
        type = "filesystem"
        path = "\(folder)"
        fileext = ".ics"
        [storage there]
        type = "caldav"
        url = "\(address)\(path)"
        username = "ana"
        password = "\(Self.password)"
        """
    }

    private static func freePort() throws -> UInt16 {
        let descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
        defer { close(descriptor) }
        var place = sockaddr_in()
        place.sin_family = sa_family_t(AF_INET)
        place.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
        var size = socklen_t(MemoryLayout<sockaddr_in>.size)
        let isBound = withUnsafeMutablePointer(to: &place) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                bind(descriptor, $0, size) == 0 && getsockname(descriptor, $0, &size) == 0
            }
        }
        guard isBound else { throw HarnessError("there is no free port") }
        return place.sin_port.bigEndian
    }
}
