// The printable report's one key.

document.getElementById("print").onclick = () => window.print();
