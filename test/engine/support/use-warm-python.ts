import { inject } from "vitest";

// Runs before each test file. One that needs Python to start as it does for a user takes `cold` instead.
process.env.GUIDEPATH_PYTHON = inject("pythons").warm;
