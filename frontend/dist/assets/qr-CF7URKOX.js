import{a as o}from"./chunk-EN5HLRNA.js";import"./chunk-S6HYQA6G.js";export{o as QrCode};
