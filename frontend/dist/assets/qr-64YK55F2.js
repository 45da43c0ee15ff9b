import{a as o}from"./chunk-5JVQLR2D.js";import"./chunk-RFT3XZIO.js";export{o as QrCode};
