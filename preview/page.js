// The page can be read without this. It gives the frame its theme, fonts and size, follows tokens to their
// declarations, and in an editor takes each new version of the page in place, so that the scroll position stays.
'use strict';

const editor = typeof acquireVsCodeApi === 'function' ? acquireVsCodeApi() : undefined;
const parse = (html) => new DOMParser().parseFromString(html, 'text/html');
const switches = () => [...document.querySelectorAll('.switch input')];

/** What outlasts a reload of the editor: the file that is shown, the chosen theme's label, and the scroll position. */
let state = editor?.getState() ?? {};

function remember(changes) {
  state = { ...state, ...changes };
  editor?.setState(state);
}

/** The choice is kept while its theme is away, as it is when a comment above it is still open. */
function restoreTheme() {
  (switches().find((each) => each.value === state.theme) ?? switches()[0]).checked = true;
}

/** The frame's <html> with only its own attributes. */
let plainRoot;

/** Puts the chosen theme on the frame's <html>. */
function setFrameTheme(root) {
  const number = switches().findIndex((each) => each.checked);
  morphAttributes(root, plainRoot);
  root.setAttribute('data-od-lsp-theme', number);
  for (const [name, value] of Object.entries(JSON.parse(switches()[number].dataset.root))) {
    root.setAttribute(name, name === 'class' ? `${root.className} ${value}` : value);
  }
}

/** Gives a fixture the theme and the page's fonts, which are too large to embed twice. */
function furnish(fixture) {
  plainRoot = fixture.documentElement.cloneNode();
  setFrameTheme(fixture.documentElement);
  fixture.head.append(document.getElementById('brand-fonts').cloneNode(true));
}

/** The frame's document, once it has loaded. */
function loadedFixture() {
  const fixture = document.querySelector('iframe')?.contentDocument;
  return fixture?.URL === 'about:srcdoc' && fixture.readyState === 'complete' ? fixture : undefined;
}

/** Gives the frame the height of its content. Content that is too wide for it is scaled down, and not cut off. */
function fitFrame() {
  const content = loadedFixture()?.documentElement;
  const frame = document.querySelector('iframe');
  const room = frame?.parentElement.clientWidth;
  if (!content || !room) {
    return;
  }
  // The holder keeps its height meanwhile, or the page would scroll.
  frame.parentElement.style.height = `${frame.parentElement.offsetHeight}px`;
  frame.removeAttribute('style');
  // A wider frame can bring a wider layout, so the measuring is repeated.
  for (let round = 0; round < 4 && content.scrollWidth > frame.clientWidth; round++) {
    frame.style.width = `${Math.min(content.scrollWidth, room * 3)}px`;
  }
  frame.style.height = `${Math.min(content.scrollHeight, 20000)}px`;
  const scale = room / frame.offsetWidth;
  frame.style.transform = `scale(${scale})`;
  frame.style.marginBottom = `${frame.offsetHeight * (scale - 1)}px`;
  frame.parentElement.style.height = '';
}

function frameLoaded() {
  const fixture = loadedFixture();
  if (fixture && !fixture.documentElement.hasAttribute('data-od-lsp-theme')) {
    furnish(fixture);
    fitFrame();
    fixture.fonts.ready.then(fitFrame);
  }
}

function themeChosen({ target }) {
  remember({ theme: target.value });
  const fixture = loadedFixture();
  if (fixture) {
    setFrameTheme(fixture.documentElement);
    fitFrame();
  }
}

/** Makes a node like another, and touches only what differs. */
function morph(node, next) {
  if (node.nodeName !== next.nodeName) {
    node.replaceWith(next);
  } else if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== next.nodeValue) {
      node.nodeValue = next.nodeValue;
    }
  } else if (node.nodeName !== 'IFRAME' && !node.isEqualNode(next)) {
    morphAttributes(node, next);
    morphChildren(node, next);
  }
}

/** Changes the frame's document where it is, since a reload would flash. */
function morphFrame(html) {
  const fixture = loadedFixture();
  if (fixture) {
    const next = parse(html);
    furnish(next);
    morph(fixture.documentElement, next.documentElement);
  } else {
    document.querySelector('iframe').srcdoc = html;
  }
}

function morphAttributes(node, next) {
  for (const name of node.getAttributeNames()) {
    if (!next.hasAttribute(name)) {
      node.removeAttribute(name);
    }
  }
  for (const attribute of next.attributes) {
    if (node.getAttribute(attribute.name) !== attribute.value) {
      // As a node, because half-typed HTML has names that setAttribute refuses.
      node.setAttributeNode(attribute.cloneNode());
    }
  }
}

function morphChildren(node, next) {
  const children = [...node.childNodes];
  const wanted = [...next.childNodes];
  wanted.forEach((child, i) => (i < children.length ? morph(children[i], child) : node.append(child)));
  children.slice(wanted.length).forEach((child) => child.remove());
}

let pendingFit;

function show(html) {
  const next = parse(html);
  const fixture = next.querySelector('iframe')?.srcdoc;
  for (const id of ['brand-fonts', 'brand-style', 'page']) {
    morph(document.getElementById(id), next.getElementById(id));
  }
  restoreTheme();
  if (fixture) {
    morphFrame(fixture);
  }
  // Measuring costs as much as all the rest, so it waits for a pause in the typing.
  clearTimeout(pendingFit);
  pendingFit = setTimeout(fitFrame, 250);
}

/** The editor sends a newer page with the address of its tokens.css, or says why this one is out of date. */
function receive({ data }) {
  if (typeof data?.html === 'string') {
    remember({ tokens: data.tokens });
    show(data.html);
  }
  const notice = document.getElementById('stale');
  notice.textContent = data?.stale ?? '';
  notice.hidden = !notice.textContent;
}

/** A click anywhere on a token's sample counts as one on its name. */
function followToken(event) {
  const link = event.target.closest('a') ?? event.target.closest('.token')?.querySelector('a');
  const line = /^#line-(\d+)$/.exec(link?.getAttribute('href') ?? '')?.[1];
  if (!line || !getSelection().isCollapsed) {
    return;
  }
  event.preventDefault();
  event.stopPropagation();
  if (editor) {
    editor.postMessage({ line: Number(line) });
  } else {
    document.getElementById('source').open = true;
    location.hash = `line-${line}`;
  }
}

document.addEventListener('click', followToken, true);
document.addEventListener('change', themeChosen);
document.addEventListener('load', frameLoaded, true);
window.addEventListener('resize', fitFrame);
frameLoaded(); // it may have been quicker than this script
if (editor) {
  document.documentElement.classList.add('in-editor');
  restoreTheme();
  const { scroll = 0 } = state;
  window.addEventListener('load', () => {
    window.scrollTo(0, scroll);
    window.addEventListener('scroll', () => remember({ scroll: window.scrollY }));
  });
  window.addEventListener('message', receive);
  editor.postMessage({ ready: true });
}
