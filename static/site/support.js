// Warns a browser older than Safari 15.4, Firefox 115 or Chrome 108. It must parse in any of them.
(function () {
  var supports = window.CSS && CSS.supports;
  // The unit came with that Safari and that Chrome, and the method with that Firefox.
  var isRecent = supports && CSS.supports("height", "1dvh");
  var isOldFirefox = supports && CSS.supports("-moz-orient", "inline") && !Array.prototype.toSorted;
  if (!isRecent || isOldFirefox) document.getElementById("old-browser").removeAttribute("hidden");
})();
