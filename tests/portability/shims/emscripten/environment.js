// Gives the program node's variables.
Module.preRun = () => Object.assign(ENV, process.env);
