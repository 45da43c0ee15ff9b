import{a as o}from"./chunk-LUB64TIA.js";import"./chunk-NPCCPWMX.js";export{o as QrCode};
