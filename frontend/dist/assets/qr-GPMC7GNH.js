import{a as o}from"./chunk-CNLICROR.js";import"./chunk-5BAHVXMH.js";export{o as QrCode};
