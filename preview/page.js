// The page can be read without this. It sizes the frames, follows tokens to their declarations, and in an editor
// takes each new version of the page in place, so that the scroll position and the chosen theme stay.
'use strict';

const editor = typeof acquireVsCodeApi === 'function' ? acquireVsCodeApi() : undefined;
const parse = (html) => new DOMParser().parseFromString(html, 'text/html');

/** Gives each visible frame the height of its content, measured in a window of ordinary height. */
function fitFrames() {
  for (const frame of document.querySelectorAll('iframe')) {
    const content = frame.contentDocument?.documentElement;
    if (!content || frame.offsetWidth === 0) {
      continue;
    }
    // The margin holds the room meanwhile, or the page would scroll.
    frame.style.marginBottom = `${frame.offsetHeight}px`;
    frame.style.height = '';
    frame.style.height = `${Math.min(content.scrollHeight, 20000)}px`;
    frame.style.marginBottom = '';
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
  } else if (node.nodeName === 'IFRAME') {
    morphFrame(node, next.getAttribute('srcdoc'));
  } else if (!node.isEqualNode(next)) {
    morphAttributes(node, next);
    morphChildren(node, next);
  }
}

/** Changes a frame's document where it is, since a reload would flash. */
function morphFrame(frame, html) {
  const content = frame.contentDocument;
  if (content?.URL === 'about:srcdoc' && content.readyState === 'complete') {
    morph(content.documentElement, parse(html).documentElement);
  } else {
    frame.srcdoc = html;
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
  const theme = document.querySelector('.switch :checked').id;
  for (const id of ['brand-style', 'page']) {
    morph(document.getElementById(id), next.getElementById(id));
  }
  (document.getElementById(theme) ?? document.getElementById('theme-0')).checked = true;
  // Measuring costs as much as all the rest, so it waits for a pause in the typing.
  clearTimeout(pendingFit);
  pendingFit = setTimeout(fitFrames, 250);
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
document.addEventListener('change', fitFrames);
document.addEventListener('load', fitFrames, true); // that of a frame
window.addEventListener('load', fitFrames);
window.addEventListener('resize', fitFrames);
if (editor) {
  document.documentElement.classList.add('in-editor');
  window.addEventListener('message', ({ data }) => typeof data?.html === 'string' && show(data.html));
  editor.postMessage({ ready: true });
}
