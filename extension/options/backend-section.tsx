import { useEffect, useState } from "preact/hooks";
import {
  loopbackOrigin,
  type Pairing,
  parseCode,
  typedPairing,
  writtenPairing,
} from "../backend/pairing";
import { BackendState } from "./backend-state";
import { useOutcome } from "./hooks";

export function BackendSection() {
  const [url, setUrl] = useState("");
  const [token, setToken] = useState("");
  const [usualUrl, setUsualUrl] = useState("");
  const [saves, setSaves] = useState(0);
  const [outcome, attempt] = useOutcome();
  useEffect(() => {
    void writtenPairing().then((written) => setUsualUrl(written.url));
    void typedPairing.read().then((typed) => {
      setUrl((now) => now || typed.url);
      setToken((now) => now || typed.token);
    });
  }, []);

  async function save({ url, token }: Pairing) {
    if (!/^[!-~]*$/.test(token.trim())) return "That is not a token. Paste the output of m3 token.";
    const typed = { url: url.trim() && loopbackOrigin(url.trim()), token: token.trim() };
    await typedPairing.update(() => typed);
    setSaves(saves + 1);
    return "Saved.";
  }

  function enterToken(text: string) {
    const code = parseCode(text);
    setToken(code?.token ?? text);
    if (!code) return;
    const pairing = { url: code.url || url, token: code.token };
    setUrl(pairing.url);
    attempt(() => save(pairing));
  }

  return (
    <section aria-labelledby="backend">
      <h2 id="backend">Backend</h2>
      <BackendState key={saves} />
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          attempt(() => save({ url, token }));
        }}
      >
        <label class="field">
          Address
          <input
            type="text"
            placeholder={usualUrl}
            value={url}
            onInput={({ currentTarget }) => setUrl(currentTarget.value)}
          />
        </label>
        <label class="field">
          Pairing token
          <input
            type="password"
            autocomplete="off"
            value={token}
            onInput={({ currentTarget }) => enterToken(currentTarget.value)}
          />
        </label>
        <p class="faint">
          Leave both empty if you loaded the extension from the folder that <code>m3 serve</code>{" "}
          names. Otherwise run <code>m3 token --code</code> and paste what it prints as the token.
        </p>
        <div class="choices">
          <button class="pill primary">Save</button>
          <span class="faint" role="status">
            {outcome}
          </span>
        </div>
      </form>
    </section>
  );
}
