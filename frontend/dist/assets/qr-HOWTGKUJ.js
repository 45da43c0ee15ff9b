import{a as o}from"./chunk-KDP4A2TZ.js";import"./chunk-TXE6KKVL.js";export{o as QrCode};
