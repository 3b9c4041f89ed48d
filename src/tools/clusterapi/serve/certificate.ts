import { createPrivateKey, X509Certificate } from "node:crypto";
import { createSecureContext } from "node:tls";
import { attempt, KwhenError } from "../../../base/diagnostics/error.js";
import { readFileSource } from "../../../sources/node/inputs.js";

export interface KeyPair {
  readonly cert: string;
  readonly key: string;
}

/** A certificate and its key in two files, which may be replaced at any time. */
export class CertificateFiles {
  private readonly certFile: string;
  private readonly keyFile: string;
  private pair: KeyPair | undefined;
  private lastProblem: string | undefined;

  constructor(certFile: string, keyFile: string) {
    this.certFile = certFile;
    this.keyFile = keyFile;
  }

  /** Throws unless the files hold a usable pair. It is the same object for as long as they stay the same. */
  read(): KeyPair {
    const pair = { cert: readFileSource(this.certFile).text, key: readFileSource(this.keyFile).text };
    if (pair.cert === this.pair?.cert && pair.key === this.pair.key) return this.pair;
    try {
      // TLS itself would take an empty file, or a key of another algorithm, and then fail every handshake.
      if (!new X509Certificate(pair.cert).checkPrivateKey(createPrivateKey(pair.key)))
        throw new Error("they do not match");
      createSecureContext(pair);
    } catch (error) {
      const message = `${this.certFile} and ${this.keyFile} are no certificate with its key: ${(error as Error).message}`;
      throw new KwhenError("tls", message, { hint: "give a PEM certificate and its PEM key, without a passphrase" });
    }
    return (this.pair = pair);
  }

  /** What is new since the last look: a pair, a problem, or nothing. */
  changes(): KeyPair | KwhenError | undefined {
    const [known, knownProblem] = [this.pair, this.lastProblem];
    const found = attempt(() => this.read());
    this.lastProblem = found instanceof KwhenError ? found.message : undefined;
    return found === known || (knownProblem !== undefined && knownProblem === this.lastProblem) ? undefined : found;
  }
}
