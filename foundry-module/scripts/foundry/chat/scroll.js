/** Foundry scrolls its chat when a message arrives, and cards get their height later than that. */

const SLACK_PX = 8;

/** @param {() => void} grow */
export function keepingChatScrolled(grow) {
  const chat = /** @type {{isAtBottom?: boolean, scrollBottom(): void} | undefined} */ (
    /** @type {unknown} */ (ui.chat)
  );
  const atBottom = chat?.isAtBottom;
  grow();
  if (atBottom) requestAnimationFrame(() => chat.scrollBottom());
}

/**
 * A card grows when its prompt is answered or its hit applied. A reader at the foot of the log stays there.
 * @param {HTMLElement} card
 */
export function followGrowth(card) {
  let height = 0;
  new ResizeObserver(() => {
    const growth = height ? card.offsetHeight - height : 0;
    height = card.offsetHeight;
    const log = card.closest(".chat-scroll");
    if (!log || growth <= 0) return;
    const below = log.scrollHeight - log.scrollTop - log.clientHeight;
    if (below <= growth + SLACK_PX) log.scrollTop = log.scrollHeight;
  }).observe(card);
}
