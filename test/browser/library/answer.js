// What the library answers to one case, as JSON. The same file runs in Node and in the browser.

const WORK = {
  expression: (kwhen, { expression, input, variables = {} }) => {
    const types = Object.fromEntries(Object.keys(variables).map((name) => [name, "any"]));
    return kwhen.compile(expression, { variables: types }).evaluate(input, variables);
  },
  template: (kwhen, { template, data }) => kwhen.compileTemplate(template).render(data),
  analyze: async (kwhen, { inputs, options }, documents) => {
    const analysis = await kwhen.analyze(inputs, documents, options);
    return { ...analysis, html: kwhen.formatAnalysisHtml(analysis, documents.name) };
  },
  requirements: (kwhen, { inputs }, documents) => kwhen.checkRequirements(inputs, documents),
  validate: (kwhen, { inputs, options }) => kwhen.validate(inputs, options),
  patch: (kwhen, { inputs }) => kwhen.previewPatches(inputs),
  chart: (kwhen, { inputs }) => kwhen.resolveCharts(inputs),
  lint: (kwhen, { inputs }, documents) => kwhen.withDocuments(documents, () => kwhen.lint(inputs, { documents })),
  fix: (kwhen, { inputs }) => {
    const { changed, remaining } = kwhen.lintAndFix(inputs);
    return { texts: changed.map(({ text }) => text), remaining };
  },
  test: (kwhen, { inputs, options }) => kwhen.runTests(inputs, options),
  service: (kwhen, { inputs: [source] }) => {
    const [file, offset] = [kwhen.openFile(source), source.text.indexOf("memoryCapacity") + 2];
    const [outline, colors, hover] = [kwhen.outlineOf(file), kwhen.colorsOf(file), kwhen.hoverAt(file, offset)];
    return { outline, colors, hover, completions: kwhen.completionsAt(source, offset) };
  },
  open: (kwhen, _, documents) => kwhen.withDocuments(documents, () => documents.kinds()),
};

/** `open` gives the case's documents, if it has any. */
export async function answer(kwhen, testCase, open) {
  const plain = (_, value) =>
    value instanceof kwhen.KwhenError
      ? { code: value.code, message: value.message, hint: value.hint, place: value.span && kwhen.locate(value.span) }
      : value;
  try {
    return JSON.stringify({ value: await WORK[testCase.command](kwhen, testCase, await open()) }, plain);
  } catch (error) {
    if (!(error instanceof kwhen.KwhenError)) throw error;
    return JSON.stringify({ error }, plain);
  }
}
