import{a as o}from"./chunk-3EQSUIMG.js";import"./chunk-TAGWO3M3.js";export{o as QrCode};
