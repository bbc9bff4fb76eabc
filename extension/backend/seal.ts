const CHALLENGE_BYTES = 16;
const NONCE_BYTES = 12;

const bytesOf = (text: string) => new TextEncoder().encode(text);
const randomBytes = (length: number) => crypto.getRandomValues(new Uint8Array(length));
const hexOf = (bytes: Uint8Array) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** The secrets of one call, as docs/api.md describes under "Sealed calls". */
export class Seal {
  readonly challenge = hexOf(randomBytes(CHALLENGE_BYTES));

  constructor(
    private token: string,
    private port: string,
  ) {}

  async isProvedBy(proof: unknown): Promise<boolean> {
    return this.token !== "" && proof === hexOf(await this.secret("proof"));
  }

  async authorization(): Promise<string> {
    return `Sealed ${this.challenge}.${hexOf(await this.secret("caller"))}`;
  }

  async close(request: string): Promise<Uint8Array<ArrayBuffer>> {
    const iv = randomBytes(NONCE_BYTES);
    const key = await this.key("request");
    const content = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, key, bytesOf(request));
    // Not a Blob, which the browser may keep on disk.
    const sealed = new Uint8Array(NONCE_BYTES + content.byteLength);
    sealed.set(iv);
    sealed.set(new Uint8Array(content), NONCE_BYTES);
    return sealed;
  }

  /** Undefined if the backend did not seal it for this call. */
  async open(answer: ArrayBuffer): Promise<string | undefined> {
    const cipher = { name: "AES-GCM", iv: answer.slice(0, NONCE_BYTES) };
    const key = await this.key("answer");
    return crypto.subtle.decrypt(cipher, key, answer.slice(NONCE_BYTES)).then(
      // Spreadsheets need the byte order mark of an export.
      (content) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(content),
      () => undefined,
    );
  }

  private async secret(purpose: string): Promise<Uint8Array<ArrayBuffer>> {
    const hmac = { name: "HMAC", hash: "SHA-256" };
    const key = await crypto.subtle.importKey("raw", bytesOf(this.token), hmac, false, ["sign"]);
    const message = bytesOf(`${purpose} ${this.port} ${this.challenge}`);
    return new Uint8Array(await crypto.subtle.sign(hmac, key, message));
  }

  private async key(purpose: string): Promise<CryptoKey> {
    const secret = await this.secret(purpose);
    return crypto.subtle.importKey("raw", secret, "AES-GCM", false, ["encrypt", "decrypt"]);
  }
}
