"""QuickJS in WebAssembly: the sandbox that runs JavaScript. It knows nothing of Node."""
