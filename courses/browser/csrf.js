// From the cookie, because signing in again replaces the token that the page was rendered with.
export const csrfToken = () => document.cookie.match(/(?:^|; )looplab_csrf=(\w+)/)?.[1];
