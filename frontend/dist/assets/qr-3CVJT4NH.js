import{a as o}from"./chunk-A7G2MVQ7.js";import"./chunk-46NQPVQG.js";export{o as QrCode};
