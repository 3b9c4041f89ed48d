// Answers cases as a page would: in a worker, whose stack is smaller, and under the page's policy.
import * as kwhen from "./library/browser.js";
import { answer } from "./answer.js";

async function reply({ json, files, stopsEarly }) {
  const testCase = JSON.parse(json);
  const [progress, controller] = [[], new AbortController()];
  const onProgress = (fraction) => {
    progress.push(fraction);
    if (stopsEarly) controller.abort();
  };
  const options = { limits: testCase.limits, onProgress, signal: controller.signal };
  const given = files ?? testCase.source;
  const open = () => given && kwhen.openBlobs(given, options);
  return answer(kwhen, testCase, open).then(
    (text) => ({ text, progress }),
    (error) => ({ thrown: `${error.name}: ${error.message}`, progress }),
  );
}

addEventListener("message", async ({ data, ports: [port] }) => port.postMessage(await reply(data)));
